"""Reading a file of experts' ranges."""

from collections.abc import Callable
from decimal import Decimal
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.studies.expert_scales import SCALES
from hotwash.studies.experts import Panel, assess
from hotwash.trial.faults import Faults, quoted
from hotwash.trial.studies.case_cells import names, number_reader, refuse_rows
from hotwash.trial.study import Study
from hotwash.trial.table import Layout, Table

MOST = {"expert": 100, "question": 300}
_NUMBERS = ["p5", "p50", "p95", "actual"]
_LAYOUT = Layout(
    {
        "expert": ("sme", "expert name", "expert id"),
        "question": ("item", "question id"),
        "p5": ("p05", "5%", "low"),
        "p50": ("50%", "median"),
        "p95": ("95%", "high"),
        "actual": ("realisation", "realization", "truth", "true value"),
        "scale": (),
    },
    [["expert", "question", "p5", "p95"]],
    "answers",
    10_000,
)


def assess_experts(path: str | PathLike[str]) -> Panel:
    """How biased is each expert, and what do they say together?

    The file has a row for each expert and question: `expert`, `question`, `p5` and `p95`, and if known `p50`,
    `actual` and `scale`. An expert is taken to have one shift and one spread on every question. The model of
    bias is from "How expert are your experts? Bias scores and aggregation in subject matter expert elicitation".

    >>> from hotwash.trial.demo import DEMO
    >>> panel = assess_experts(DEMO / "experts.csv")
    >>> round(panel.questions["P_kill of Long"].pool().p50, 2)
    0.55
    """
    return panel_of(Study(Path(path)))


def panel_of(study: Study) -> Panel:
    faults = Faults()
    table = study.table(_LAYOUT, faults)
    if table.cells.empty:
        raise HotwashError(f"{table.file} has no answers. Add a row for each expert and question")
    rows = _rows(table)
    faults.raise_any()
    for column, most in MOST.items():
        if rows[column].nunique() > most:
            raise HotwashError(f"{table.file} is over the limit of {most} {column}s")
    return assess(rows)


def _scale(text: str) -> str | None:
    if text and text.casefold() not in SCALES:
        raise HotwashError(f"is not known. Use one of: {', '.join(SCALES)}")
    return text.casefold() or None


def _number(text: str, scale: str, read: Callable[[str], Decimal]) -> float:
    if scale == "probability":
        if not 0 < (p := typed.probability(text)) < 1:
            raise HotwashError("must be above 0% and below 100% on the probability scale")
        return p
    value = float(read(text))
    if scale == "log" and value <= 0:
        raise HotwashError("must be above 0 on the log scale")
    return value


def _rows(table: Table) -> pd.DataFrame:
    """No message names an expert, since a message may be on the projector."""
    rows = pd.DataFrame({column: names(table, column) for column in MOST})

    def shared(column: str) -> "pd.Series[float]":
        first = rows.groupby("question", dropna=False)[column].transform("first")
        refuse_rows(
            table, rows[column].notna() & (rows[column] != first), column, "an earlier row of its question differs"
        )
        return first

    rows["scale"] = table.parse("scale", _scale) if "scale" in table.cells else None
    rows["scale"] = shared("scale").fillna("linear")
    texts = table.cells.astype(str).reindex(columns=_NUMBERS, fill_value="")
    read = number_reader(table)
    for column in _NUMBERS:
        values = np.full(len(rows), np.nan)
        for at, (row, text, scale) in enumerate(zip(rows.index, texts[column], rows["scale"], strict=True)):
            try:
                if text or column in ("p5", "p95"):
                    values[at] = _number(text, scale, read)
            except HotwashError as error:
                said = f"{quoted(text)} {error}" if text else "the cell is empty. A range needs both its ends"
                table.faults.add(table.file, row, f"column {column}: {said}")
        rows[column] = values
    rows["actual"] = shared("actual")
    disorder = (rows["p5"] >= rows["p95"]) | (rows["p5"] >= rows["p50"]) | (rows["p50"] >= rows["p95"])
    refuse_rows(table, disorder, "p5", "the quantiles are out of order: p5 must be below p50, and p50 below p95")
    refuse_rows(
        table, rows.duplicated(list(MOST)), "question", "this expert has answered this question on an earlier row"
    )
    return rows

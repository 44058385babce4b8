"""The annotated runs and shots, as a workbook or one CSV. Either reads back to the same luck."""

import io
import textwrap
from dataclasses import asdict, fields, replace
from typing import Any

import pandas as pd
import xlsxwriter

from hotwash.dice.luck import Luck
from hotwash.errors import HotwashError
from hotwash.trial.cells import COUNTED
from hotwash.trial.history import Change
from hotwash.trial.scoring import nulls_as_none
from hotwash.trial.snapshot import Trial
from hotwash.trial.writing import csv_text
from hotwash_dashboards.boards.phrases import verdict_words
from hotwash_dashboards.export.provenance import prepared
from hotwash_dashboards.marking import marking as marking_of

_FIRST = ("run", "side", "outcome", "p_kill", "targets")
_REREAD = {"time", *COUNTED} - {"outcome"}
"""Columns that a reader would act on, though their work is done: the shots are one a row, and in order."""
_CELL, _HEADER = 32_767, 255  # Excel's limits, in characters


def _runs(trial: Trial) -> pd.DataFrame:
    """A row for each run and side, in the room's words."""
    runs = nulls_as_none(trial.luck)
    known = trial.shots["arriving"].notna().groupby([trial.shots["run"], trial.shots["side"]]).first().to_dict()
    runs["dice_known"] = [known[key] for key in zip(runs["run"], runs["side"], strict=True)]
    runs["verdict"] = [verdict_words(*each) for each in zip(runs["verdict"], runs["dice_known"], strict=True)]
    growing = runs["run"].isin(trial.in_progress)
    runs.loc[growing, [field.name for field in fields(Luck) if field.name not in ("rolls", "kills")]] = None
    runs.loc[growing, "verdict"] = "in progress"
    lessons = {run: " | ".join(trial.lessons(run)) for run in {c.run for c in trial.changes if c.action == "lesson"}}
    return runs.assign(lessons=[lessons.get(run, "") for run in runs["run"]])


def _shots(trial: Trial, annotations: dict[str, Any]) -> pd.DataFrame:
    """A column of the log's whose name is wanted here is kept as `logged_` and its name."""
    shots = trial.shots.astype({"targets": "Int64"}).drop(columns=["file", "row"])
    added = {"source_file": trial.shots["file"], "source_row": trial.shots["row"]} | annotations
    for name in [name for name in shots.columns if name in added or name in _REREAD]:
        free = f"logged_{name}"
        while free in shots:
            free = f"logged_{free}"
        shots = shots.rename(columns={name: free})
    return shots[[*_FIRST, *(name for name in shots.columns if name not in _FIRST)]].assign(**added)


def csv(trial: Trial, *, anonymise: bool = False, marking: tuple[str, str] | None = None) -> str:
    """A row for each shot, with its side's luck in that run."""
    trial, _ = prepared(trial, anonymise)
    keys = trial.shots[["run", "side"]].astype(object)
    luck = keys.merge(_runs(trial), how="left", on=["run", "side"]).set_axis(keys.index)
    annotations: dict[str, Any] = {f"luck_{name}": luck[name] for name in luck.columns.drop(["run", "side"])}
    shots = _shots(trial, annotations | {"marking": (marking or marking_of(trial))[0]})
    return csv_text(list(shots.columns), nulls_as_none(shots).to_numpy())


def workbook(trial: Trial, *, anonymise: bool = False, marking: tuple[str, str] | None = None) -> bytes:
    """Sheets `shots`, `runs`, `journal` and `about`. Text is never written as a formula."""
    trial, made = prepared(trial, anonymise)
    text = (marking or marking_of(trial))[0]
    if len(banner := "&C" + text.replace("&", "&&")) > _HEADER:
        raise HotwashError("The marking is too long for the header of an Excel page. Shorten it, or export a CSV")
    about = {"Marking": text, "Trial": trial.settings.title} | made.facts
    about |= {f"SHA-256 of {name[0].lower()}{name[1:]}": digest for name, digest in made.hashes.items()}
    about["dice_known"] = "FALSE where a miss may be a shot that never arrived, so that the dice are not judged"
    # After its colon, a saved entry's name may say who rated.
    changes = [replace(c, detail=c.detail.partition(":")[0]) if c.action == "saved" else c for c in trial.changes]
    entries = [
        asdict(change) | {"detail": part}
        for change in changes
        for part in (textwrap.wrap(change.detail, _CELL) if len(change.detail) > _CELL else [change.detail])
    ]
    sheets = {
        "shots": _shots(trial, {}),
        "runs": _runs(trial).join(trial.runs.loc[:, (trial.runs != "").any()], on="run"),
        "journal": pd.DataFrame(entries, columns=[field.name for field in fields(Change)]),
        "about": pd.DataFrame(list(about.items()), columns=["item", "value"]),
    }
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.set_header(banner)
            sheet.set_footer(banner)
            _fill(sheet, table, bold)
    return file.getvalue()


def _fill(sheet: Any, table: pd.DataFrame, bold: Any) -> None:
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    sheet.freeze_panes(1, 0)
    sheet.add_write_handler(str, _write_text)
    for at, name in enumerate(table.columns):
        widest = max(len(value) for value in [name, *table[name].head(200)] if isinstance(value, str))
        sheet.set_column(at, at, min(max(widest + 2, 9), 70))
    sheet.write_row(0, 0, table.columns, bold)
    for row, values in enumerate(nulls_as_none(table).to_numpy(), start=1):
        sheet.write_row(row, 0, values)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> Any:
    if len(text) > _CELL:
        raise HotwashError(f"Row {row + 1} of {sheet.name} has more text than an Excel cell holds. Export a CSV")
    if text.startswith("<r>") and text.endswith("</r>"):  # write_string would pass this through as XML
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text, *style) if text else 0

"""One shot log, read into a table with a row for each shot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.trial import cells, forms
from hotwash.trial.faults import Faults
from hotwash.trial.settings import LogSettings, Settings
from hotwash.trial.table import Source, Table, read_table

TYPED = "typed"
"""The name of the log that holds the runs typed in the room."""

_OWN_COLUMNS = ("file", "row", "ordered", "arriving", "seconds")


@dataclass(frozen=True, eq=False)
class Log:
    name: str
    sha256: str
    growing: bool
    table: Table
    """Its rows as they read, under Hotwash's column names."""
    shots: pd.DataFrame
    """Each run and side together, in order of first appearance, with `p_kill` and `targets` from the settings."""


def read_one(source: Source, settings: Settings, own: LogSettings, faults: Faults) -> Log:
    table = read_table(source, faults)
    return Log(source.name, source.sha256, source.growing, table, _shots(table, settings))


def log_of_rows(rows: Mapping[int, Mapping[str, str]], settings: Settings, faults: Faults) -> Log:
    """The typed runs, as a log in the sequence form. Columns that are empty throughout are left out."""
    frame = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
    frame = frame.loc[:, (frame != "").any()] if rows else pd.DataFrame(columns=["run", "outcome"], dtype=object)
    table = Table(TYPED, frame.astype("category"), faults)
    return Log(TYPED, "", False, table, _shots(table, settings))


def refuse_repeats(logs: Sequence[Log]) -> None:
    seen: dict[str, str] = {}
    for log in logs:
        if len(log.shots) and seen.setdefault(log.sha256, log.name) != log.name:
            raise HotwashError(f"{log.name} only repeats {seen[log.sha256]}. Leave one of them out")


def _shots(table: Table, settings: Settings) -> pd.DataFrame:
    form = forms.form_of(table)
    shots = table.cells.rename(columns={name: f"{name} (log)" for name in _OWN_COLUMNS})
    shots["run"] = table.parse("run", cells.run)
    shots["side"] = table.parse("side", cells.side) if "side" in shots else "blue"
    for name, column, read in (
        ("p_kill", "p_kill", typed.probability),
        ("targets", "targets", typed.count),
        ("seconds", "time", cells.seconds),
    ):
        shots[name] = table.parse(column, cells.optional(read), float) if column in table.cells else np.nan
    shots["file"], shots["row"], shots["ordered"] = table.file, shots.index, "kills" not in form
    rows, outcomes = forms.shots_of(table, form, {})
    shots = shots.drop(columns=list(form)).iloc[rows].assign(outcome=outcomes).reset_index(drop=True)
    if "p_kill" in table.cells:
        _check_scale(table)
    shots = _in_order(shots.dropna(subset=["run", "side", "outcome"]), table.faults)
    return _with_settings(shots, settings)


def _check_scale(table: Table) -> None:
    """A bare 60 is 60% only where no bare 0.6 shares its column."""
    texts = table.cells["p_kill"]
    bare = pd.to_numeric(texts.astype(str).str.replace(",", "."), errors="coerce")
    fractions, percents = bare[(bare > 0) & (bare <= 1)], bare[(bare >= 2) & (bare <= 100)]
    if len(fractions) and len(percents):
        odd, usual = sorted([percents, fractions], key=len)
        table.faults.add_rows(
            pd.DataFrame({"file": table.file, "row": odd.index, "text": texts[odd.index].to_numpy()}),
            lambda row: (
                f'column p_kill: "{row["text"]}" is not on the scale of "{texts[usual.index[0]]}" in '
                f"row {usual.index[0]}. Use 0 to 1 throughout, or add % signs"
            ),
        )


def _in_order(shots: pd.DataFrame, faults: Faults) -> pd.DataFrame:
    sides = shots.groupby(["run", "side"], sort=False)
    if "time" in shots:
        timed = sides["seconds"].transform("count") > 0
        faults.add_rows(
            shots[timed & (shots["time"] == "") & shots["outcome"].isin(cells.ROLLED)],
            lambda _: "column time: the cell is empty, so this roll has no place among its run's timed shots",
        )
    return shots.iloc[np.lexsort([shots["seconds"], sides.ngroup()])].drop(columns="seconds")


def _with_settings(shots: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Fill in what the log leaves to `trial.toml`."""
    shots["targets"] = shots["targets"].fillna(shots.groupby(["run", "side"])["targets"].transform("first"))
    for name, side in settings.sides.items():
        mine = shots["side"] == name
        if side.weapons and "weapon" in shots:
            weapons = {weapon.strip().casefold(): p for weapon, p in side.weapons.items()}
            listed = shots["weapon"][mine].str.casefold().map(weapons).astype(float)
            shots["p_kill"] = shots["p_kill"].fillna(listed)
        for column, value in (("p_kill", side.p_kill), ("targets", side.targets)):
            if value is not None:
                shots.loc[mine & shots[column].isna(), column] = value
    return shots

"""One shot log, read into a table with a row for each shot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hotwash import limits, typed
from hotwash.trial import cells, forms, times
from hotwash.trial.faults import Faults
from hotwash.trial.header import Layout, unused
from hotwash.trial.rules import number_sides, targets_throughout
from hotwash.trial.settings import LogSettings, Settings
from hotwash.trial.source import Source
from hotwash.trial.table import Table, read_table

TYPED = "typed"
"""The name of the log that holds the runs typed in the room."""


@dataclass(frozen=True, eq=False)
class Log:
    name: str
    sha256: str
    growing: bool
    table: Table
    """Its rows as they read, under Hotwash's column names."""
    shots: pd.DataFrame
    """Each run and side together, in order of first appearance, with `p_kill` and `targets` from the settings."""

    @cached_property
    def tally(self) -> dict[object, int]:
        """How many shots each run, side and outcome has."""
        return dict(self.shots.groupby(["run", "side", "outcome"]).size().items())


def read_one(source: Source, settings: Settings, own: LogSettings, faults: Faults) -> Log:
    needed = [("run", *form) for form in forms.FORMS]
    merging = [name for name in cells.COLUMNS if name not in cells.COUNTED]
    layout = Layout(cells.COLUMNS, needed, "shots", limits.SHOTS, ["time"], settings.columns, merging)
    table = read_table(source, layout, faults, own.sheet)
    return Log(source.name, source.sha256, source.growing, table, _shots(table, settings, own))


def log_of_rows(rows: Mapping[int, Mapping[str, str]], settings: Settings, faults: Faults) -> Log:
    """The typed runs, as a log in the sequence form. Columns that are empty throughout are left out."""
    frame = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
    frame = frame.loc[:, (frame != "").any()] if rows else pd.DataFrame(columns=["run", "outcome"], dtype=object)
    table = Table(TYPED, frame.astype("category"), faults)
    return Log(TYPED, "", False, table, _shots(table, settings, LogSettings(path=TYPED)))


def _shots(table: Table, settings: Settings, own: LogSettings) -> pd.DataFrame:
    form, given = forms.form_of(table), table.cells.columns
    shots = table.cells.drop(columns=list(form))
    shots = shots.rename(columns={name: unused(name, given) for name in ("file", "row", "seconds")})
    shots["run"] = table.parse("run", cells.run)
    shots["side"] = table.parse("side", cells.side) if "side" in given else "blue"
    for name, read in (
        ("p_kill", typed.probability),
        ("targets", typed.count),
        ("arriving", typed.probability),
        ("ordered", cells.flag),
    ):
        shots[name] = table.parse(name, cells.optional(read), float) if name in given else np.nan
    shots["seconds"] = times.in_seconds(table, number_sides(shots)) if "time" in given else np.nan
    shots["file"], shots["row"] = table.file, shots.index
    shots["ordered"] = (shots["ordered"] != 0) & ("kills" not in form)
    if "p_kill" in given:
        _check_scale(table)
    rows, outcomes = forms.shots_of(table, form, settings.outcomes)
    shots = shots.iloc[rows].assign(outcome=outcomes).reset_index(drop=True)
    shots = _in_order(shots.dropna(subset=["run", "side", "outcome"]), table.faults)
    return _with_settings(shots, settings, own)


def _check_scale(table: Table) -> None:
    """A bare 60 is 60% only where no bare 0.6 shares its column."""
    texts = table.cells["p_kill"]
    distinct = pd.to_numeric(pd.Series(texts.cat.categories, dtype=str).str.replace(",", "."), errors="coerce")
    bare = pd.Series(distinct.to_numpy()[texts.cat.codes], index=texts.index)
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


def _with_settings(shots: pd.DataFrame, settings: Settings, own: LogSettings) -> pd.DataFrame:
    """Fill in what the log leaves to `trial.toml`. What is set for this log comes before what is set for all."""
    shots["targets"] = targets_throughout(shots)
    for name, side in settings.sides.items():
        mine = shots["side"] == name
        for given in (getattr(own, name), side):
            if given.weapons and "weapon" in shots:
                weapons = {typed.name_key(weapon): p for weapon, p in given.weapons.items()}
                listed = shots["weapon"][mine].map(typed.name_key).map(weapons).astype(float)
                shots["p_kill"] = shots["p_kill"].fillna(listed)
            if given.p_kill is not None:
                shots.loc[mine & shots["p_kill"].isna(), "p_kill"] = given.p_kill
        if side.targets is not None:
            shots.loc[mine & shots["targets"].isna(), "targets"] = side.targets
    return shots

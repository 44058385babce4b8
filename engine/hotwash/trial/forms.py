"""The three forms of a log: a row a shot, a letter a shot, or a tally. Each gives outcomes and their rows."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash import limits, typed
from hotwash.errors import HotwashError
from hotwash.trial import cells
from hotwash.trial.table import Table

Shots = tuple[NDArray[np.intp], NDArray[np.object_]]
"""For each shot, the place of its row in the table, and its outcome."""


def form_of(table: Table) -> tuple[str, ...]:
    """The columns that say what happened."""
    has = table.cells.columns
    if "outcome" in has and "sequence" in has:
        if table.cells["sequence"].str.fullmatch(r"\d*").all():  # it only numbers the shots
            return ("outcome",)
        raise HotwashError(f"{table.file} has both an outcome and a sequence column. Rename the one that is not wanted")
    for form in (("outcome",), ("sequence",), ("shots", "kills", "rolls"), ("shots", "kills")):
        if all(name in has for name in (*form, "run")):
            return form
    raise HotwashError(
        f"{table.file} needs a run column, and outcome, or sequence, or shots and kills. Its columns are: "
        f"{', '.join(has[:40])}. Rename them, or list your names under [columns] in trial.toml"
    )


def shots_of(table: Table, form: tuple[str, ...], words: Mapping[str, str]) -> Shots:
    if form == ("outcome",):
        _check_size(table, len(table.cells))
        return np.arange(len(table.cells)), table.parse("outcome", partial(cells.outcome, own=words))
    return _sequences(table) if form == ("sequence",) else _tallies(table)


def _check_size(table: Table, shots: float) -> None:
    if shots > limits.SHOTS:
        raise HotwashError(f"{table.file} is over the limit of {limits.SHOTS:,} shots")


def _sequences(table: Table) -> Shots:
    letters = [each or "" for each in table.parse("sequence", cells.sequence)]
    _check_size(table, sum(map(len, letters)))
    outcomes = np.array([cells.LETTERS[letter] for each in letters for letter in each], dtype=object)
    return np.repeat(np.arange(len(letters)), [len(each) for each in letters]), outcomes


def _tallies(table: Table) -> Shots:
    """Kills come last, as they do in a run that ends by clearing its targets."""
    shots, kills = (table.parse(name, typed.count, float) for name in ("shots", "kills"))
    rolls = shots
    if "rolls" in table.cells:
        given = table.parse("rolls", cells.optional(typed.count), float)
        rolls = np.where(table.cells["rolls"] == "", shots, given)
    rows = pd.DataFrame({"file": table.file, "row": table.cells.index, "shots": shots, "rolls": rolls, "kills": kills})
    for wrong, message in (
        (rolls > shots, "column rolls: {rolls:.0f} rolls from {shots:.0f} shots. Correct one or the other"),
        (kills > rolls, "column kills: {kills:.0f} kills from {rolls:.0f} rolls. Correct one or the other"),
    ):
        table.faults.add_rows(rows[wrong], message.format_map)
    counts = np.column_stack([shots - rolls, rolls - kills, kills])
    counts[~(counts >= 0).all(axis=1)] = 0
    _check_size(table, counts.sum())
    repeats = counts.astype(np.intp)
    outcomes = np.tile(np.array(["no-intercept", "miss", "kill"], dtype=object), len(rows))
    return np.repeat(np.arange(len(rows)), repeats.sum(axis=1)), np.repeat(outcomes, repeats.ravel())

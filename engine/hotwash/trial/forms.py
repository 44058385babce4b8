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


FORMS = (("outcome",), ("sequence",), ("shots", "kills"))
"""The columns that say what happened, in each form."""


def form_of(table: Table) -> tuple[str, ...]:
    found = [form for form in FORMS if all(name in table.cells for name in form)]
    if len(found) > 1 and "sequence" in table.cells and table.cells["sequence"].str.fullmatch(r"\d*").all():
        found.remove(("sequence",))  # it only numbers the rows
    if len(found) != 1:
        raise HotwashError(
            f"{table.file} has columns for {' and also for '.join(map(' and '.join, found)) or 'no outcomes'}. "
            "Keep one of outcome (or result), sequence, or shots and kills, and rename the others"
        )
    return (*found[0], "rolls") if "kills" in found[0] and "rolls" in table.cells else found[0]


def shots_of(table: Table, form: tuple[str, ...], words: Mapping[str, str]) -> Shots:
    if form == ("outcome",):
        _check_size(table, len(table.cells))
        return np.arange(len(table.cells)), table.parse("outcome", partial(cells.outcome, own=words))
    return _sequences(table) if form == ("sequence",) else _tallies(table)


def _check_size(table: Table, shots: float) -> None:
    if shots > limits.SHOTS:
        raise HotwashError(f"{table.file} is over the limit of {limits.SHOTS:,} shots")


def _sequences(table: Table) -> Shots:
    letters = [each or "" for each in table.parse("sequence", typed.sequence)]
    _check_size(table, sum(map(len, letters)))
    outcomes = np.array([typed.LETTERS[letter] for each in letters for letter in each], dtype=object)
    return np.repeat(np.arange(len(letters)), [len(each) for each in letters]), outcomes


def _tallies(table: Table) -> Shots:
    shots, kills = (table.parse(name, typed.count, float) for name in ("shots", "kills"))
    rolls = shots
    if "rolls" in table.cells:
        given = table.parse("rolls", cells.optional(typed.count), float)
        rolls = np.where(table.cells["rolls"] == "", shots, given)
    rows = pd.DataFrame({"file": table.file, "row": table.cells.index, "shots": shots, "rolls": rolls, "kills": kills})
    in_run = rows["shots"].fillna(1).groupby(table.cells["run"].to_numpy()).transform("max").to_numpy()
    summed = table.cells["run"].str.fullmatch(r"(?i)(grand |sub-?)?totals?:?|sum:?").to_numpy(bool)
    for wrong, message in (
        (summed, "column run: this row is a total, so its shots would count twice. Remove it"),
        (in_run == 0, "column shots: this run has no shots, so nothing to score. Remove the row"),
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

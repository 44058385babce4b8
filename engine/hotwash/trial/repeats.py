"""Finding a log that only repeats another, however it was saved."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from hotwash.errors import HotwashError

if TYPE_CHECKING:
    from hotwash.trial.log import Log

_NO_COINCIDENCE = 40
"""Fewer rows than this can match part of another log by chance, as when day two starts again at run 1."""


def refuse_repeats(logs: Sequence["Log"]) -> None:
    for pair in combinations([log for log in logs if len(log.shots)], 2):
        whole, part = sorted(pair, key=lambda log: -len(log.shots))
        if _repeats(part, whole):
            raise HotwashError(f"{part.name} only repeats {whole.name}. Leave one of them out")


def _repeats(part: "Log", whole: "Log") -> bool:
    if len(part.shots) < len(whole.shots) and len(part.table.cells) < _NO_COINCIDENCE:
        return False
    if not part.tally.items() <= whole.tally.items():
        return False
    ours, theirs = part.shots, whole.shots[whole.shots["run"].isin(part.shots["run"].unique())]
    if len(ours) != len(theirs):
        return False
    shared = {
        name for name in ours.columns if all(name in each for each in (theirs, part.table.cells, whole.table.cells))
    }
    columns = sorted(shared - {"time", "file", "row", "ordered", "arriving"} | {"run", "side", "outcome"})
    order = ["run", "side"] if ours["ordered"].all() and theirs["ordered"].all() else columns
    first, second = (_as_text(shots[columns]).sort_values(order, kind="stable") for shots in (ours, theirs))
    return np.array_equal(first.to_numpy(), second.to_numpy())


def _as_text(shots: pd.DataFrame) -> pd.DataFrame:
    return shots.astype(object).map(lambda value: str(value).casefold().replace(",", "."))

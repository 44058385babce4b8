"""A checklist's tree of items, and the scales that they are rated on.

A score runs from 0, the bottom of its scale, to 1, the top. NaN is an item with no answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scores: TypeAlias = NDArray[np.float64]
Marks: TypeAlias = NDArray[np.bool_]

SCALES = {2: "Go/No-Go", 5: "5-point", 7: "7-point"}
"""Each scale's name, by its number of points."""
GO, NO_GO = 2 / 3, 1 / 2
VERDICTS = {1: "Go", 0: "undecided", -1: "No-Go"}
HAIR = 1e-9
"""Keeps a score that is exactly on a threshold from being pushed over by floating point."""


def normalised(rating: ArrayLike, points: ArrayLike) -> Scores:
    return np.asarray((np.asarray(rating, dtype=float) - 1) / (np.asarray(points, dtype=float) - 1))


def verdicts(scores: ArrayLike) -> Scores:
    """1 for Go, −1 for No-Go, 0 for undecided, and NaN for no answer.

    >>> verdicts(normalised([3, 4, 5], 7)).tolist()
    [-1.0, 0.0, 1.0]
    """
    v = np.asarray(scores, dtype=float)
    return np.where(np.isnan(v), np.nan, (v >= GO - HAIR) * 1.0 - (v < NO_GO - HAIR))


@dataclass(frozen=True, eq=False)
class Checklist:
    """Items in the order asked. Each is known by its place in that order."""

    items: Sequence[str]
    parents: NDArray[np.intp]
    """−1 for an overall question, which has none."""
    key: Scores
    weights: Scores
    descriptions: Mapping[int, Sequence[Sequence[str]]]
    """For a scale's number of points, what each point of each item means."""
    bare_key: Marks | bool = False
    """Where the key says only Go or No-Go."""

    @cached_property
    def places(self) -> dict[str, int]:
        return {item: place for place, item in enumerate(self.items)}

    @cached_property
    def overall(self) -> Marks:
        return self.parents < 0

    @cached_property
    def levels(self) -> Marks:
        """The items that have parts."""
        return np.isin(np.arange(len(self.items)), self.parents)

    @cached_property
    def tasks(self) -> list[int]:
        """The items whose parts have no parts. With fewer than two of those, each bottom item is a task."""
        tasks = self.levels & ~np.isin(np.arange(len(self.items)), self.parents[self.levels])
        return [int(place) for place in np.flatnonzero(tasks if tasks.sum() > 1 else ~self.levels)]

    @cached_property
    def turn(self) -> int | None:
        """The first task whose key is contrary to the first task's. A task with no key takes its parts'."""
        keyed = verdicts(np.where(np.isnan(self.key), self.of_parts(self.key), self.key))
        return next((task for task in self.tasks if keyed[task] * keyed[self.tasks[0]] == -1), None)

    def after(self, task: int) -> Marks:
        """The items asked once a task and all its parts are done."""
        return np.arange(len(self.items)) > int(np.flatnonzero(self.parents == task).max(initial=task))

    def of_parts(self, scores: Scores) -> Scores:
        """For each item, the weighted mean of its answered parts."""
        used, size = ~np.isnan(scores) & ~self.overall, len(self.items)
        weight = np.bincount(self.parents[used], self.weights[used], size)
        total = np.bincount(self.parents[used], (self.weights * scores)[used], size)
        return np.asarray(np.divide(total, weight, out=np.full(size, np.nan), where=weight > 0))

    def contradicted(self, scores: Scores, points: int) -> Marks:
        """Where an item's verdict is opposite to its parts', or differs and lies over a scale step from them."""
        parts = self.of_parts(scores)
        apart = abs(verdicts(scores) - verdicts(parts))
        return np.asarray((apart == 2) | ((apart == 1) & (abs(scores - parts) > 1 / (points - 1) + HAIR)))

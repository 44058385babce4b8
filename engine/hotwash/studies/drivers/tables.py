"""Counting runs by state, and what follows from the counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray

from hotwash.errors import HotwashError

MOST_CELLS = 100_000
Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Runs:
    states: NDArray[np.uint8]
    """A row for each variable, and a column for each run."""
    sizes: tuple[int, ...]
    weights: Array | None = None
    """How many runs each column stands for."""

    def counts(self, variables: Sequence[int]) -> Array:
        shape = [self.sizes[each] for each in variables]
        if prod(shape) > MOST_CELLS:
            raise HotwashError(
                "One variable has too many causes to tabulate. Use fewer bins, leave columns out, or learn with K2"
            )
        cells = np.ravel_multi_index(tuple(self.states[list(variables)]), shape)
        return np.bincount(cells, self.weights, prod(shape)).reshape(shape).astype(float)

    def among(self, evidence: Mapping[int, int], variable: int) -> list[int]:
        """One variable's counts, in the runs where others are in these states."""
        shown = np.equal(self.states[list(evidence)].T, list(evidence.values())).all(axis=1)
        weights = None if self.weights is None else self.weights[shown]
        return list(map(int, np.bincount(self.states[variable, shown], weights, self.sizes[variable])))

    @cached_property
    def merged(self) -> "Runs":
        """The same counts from fewer columns: runs that are alike become one."""
        if prod(self.sizes) >= 2**62:
            return self
        cells = np.ravel_multi_index(tuple(self.states), self.sizes)
        _, first, weights = np.unique(cells, return_index=True, return_counts=True)
        return Runs(self.states[:, first], self.sizes, weights.astype(float))


def with_prior(counts: Array) -> Array:
    """BDeu's prior: one more run, spread evenly over the table."""
    return counts + 1 / counts.size


def chances(counts: Array) -> Array:
    """Along the last axis. A row with no runs stays 0."""
    totals = counts.sum(axis=-1, keepdims=True)
    return np.asarray(counts / np.where(totals > 0, totals, 1))


def information(counts: Array) -> float:
    """The mutual information of the last two axes, given any others, in bits.

    >>> information(np.array([[5.0, 0], [0, 5]]))
    1.0
    """
    rows, columns = counts.sum(axis=-1, keepdims=True), counts.sum(axis=-2, keepdims=True)
    seen = counts > 0
    ratios = (counts * rows.sum(axis=-2, keepdims=True))[seen] / (rows * columns)[seen]
    return max(float(counts[seen] @ np.log2(ratios) / counts.sum()), 0)

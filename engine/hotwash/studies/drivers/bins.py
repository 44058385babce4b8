"""A column of a batch, and the few states that a network gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

BINS = 4
UNBINNED = 8
"""Up to this many different numbers are a state each."""
BLANK = "(blank)"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    codes: NDArray[np.int32]
    """Each run's place among `texts`, or else among `numbers`."""
    texts: tuple[str, ...] = ()
    numbers: NDArray[np.float64] | None = None
    """Rising, with NaN last for a blank. Beside `texts`, what each is worth, such as 0 for no and 1 for yes."""

    def repeats(self, other: "Column") -> bool:
        """Whether it is the other under new names or in new units."""
        size = int(self.codes.max()) + 1
        if size != other.codes.max() + 1:
            return False
        turned = np.zeros(size, int)
        turned[other.codes] = self.codes
        steps = np.diff(turned)
        alike = self.texts or other.texts or size == 2 or (steps == 1).all() or (steps == -1).all()
        return bool(alike and (turned[other.codes] == self.codes).all())


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    states: tuple[str, ...]
    edges: tuple[float, ...] | None
    """Where each bin after the first starts. None for text."""
    shares: NDArray[np.float64]
    """Of the runs, in each state."""
    means: NDArray[np.float64] | None
    """Of the numbers in each state. None if any run has no number."""
    middles: NDArray[np.float64] | None


def number(value: float) -> str:
    return f"{value + 0.0:.12g}".replace("-", "−")


def automatic_edges(column: Column, among: NDArray[np.bool_] | slice = slice(None)) -> tuple[float, ...]:
    """Round numbers near the quartiles of the runs `among`."""
    assert column.numbers is not None
    values = column.numbers[~np.isnan(column.numbers)]
    if len(values) <= UNBINNED:
        return tuple(values[1:].tolist())
    counts = np.bincount(column.codes[among], minlength=len(values))[: len(values)]
    values, below = values[counts > 0], np.cumsum(counts[counts > 0])[:-1] / max(counts.sum(), 1)
    edges = set()
    for share in np.arange(1, BINS) / BINS if len(below) else ():
        best = int(np.abs(below - share).argmin())
        slack = min(0.01, below[best] / 2, (1 - below[best]) / 2)
        near = np.flatnonzero(np.abs(below - below[best]) <= slack)
        edges.add(_roundest(float(values[best + 1]), values[near[0]], values[near[-1] + 1]))
    return tuple(sorted(edges))


def _roundest(edge: float, above: float, most: float) -> float:
    first = -floor(log10(max(abs(above), abs(most))))
    return next((r for places in range(first - 1, first + 15) if above < (r := round(edge, places)) <= most), edge)


def coded(column: Column, edges: Sequence[float] | None) -> tuple[NDArray[np.uint8], int]:
    """Each run's state, and how many states there are."""
    if edges is None or column.numbers is None:
        return column.codes.astype(np.uint8), len(column.texts)
    blank = np.isnan(column.numbers)
    places = (np.searchsorted(edges, column.numbers, side="right") + blank).astype(np.uint8)
    return places[column.codes], len(edges) + 1 + int(blank.any())


def described(column: Column, edges: tuple[float, ...] | None) -> Variable:
    """No state may be empty."""
    states, size = coded(column, edges)
    counts = np.bincount(states, minlength=size)
    shares = counts / len(states)
    if edges is None or column.numbers is None:
        return Variable(column.name, column.texts, None, shares, column.numbers, column.numbers)
    values = column.numbers[~np.isnan(column.numbers)]
    bins, whole = np.split(values, np.searchsorted(values, edges)), bool((values % 1 == 0).all())
    bounds = list(pairwise([-np.inf, *edges, np.inf]))
    labels = tuple(_label(held, *ends, whole) for held, ends in zip(bins, bounds, strict=True))
    if len(labels) < size:
        return Variable(column.name, (*labels, BLANK), edges, shares, None, None)
    means = np.bincount(states, column.numbers[column.codes]) / counts
    return Variable(column.name, labels, edges, shares, means, np.array([(held[0] + held[-1]) / 2 for held in bins]))


def _label(held: NDArray[np.float64], low: float, high: float, whole: bool) -> str:
    if len(held) == 1:
        return number(held[0])
    if whole:
        return f"{number(held[0])} to {number(held[-1])}"
    if low == -np.inf:
        return f"<{number(high)}"
    return f"≥{number(low)}" if high == np.inf else f"{number(low)} to <{number(high)}"

"""The distribution of kills. Only positive terms are added, so far tails keep their relative precision."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from hotwash.dice.p_kill import Floats, Shot, cases, means, shared

_LEAST, _MOST = np.finfo(float).tiny, np.nextafter(1.0, 0.0)


def bounded(p: ArrayLike, *, certain: ArrayLike, impossible: ArrayLike) -> Floats:
    """Keep exactly 1 for the certain and exactly 0 for the impossible, whatever rounding has done."""
    return np.where(certain, 1.0, np.where(impossible, 0.0, np.clip(p, _LEAST, _MOST)))


def in_any_run(p: ArrayLike, runs: ArrayLike) -> Floats:
    """The chance that something with chance `p` in each run happens in at least one of `runs`."""
    p = np.asarray(p, dtype=float)
    return bounded(-np.expm1(np.log1p(-np.minimum(p, _MOST)) * runs), certain=p == 1, impossible=p == 0)


def roll(p: Floats, cap: int) -> Iterator[Floats]:
    """Roll `p[shot, case]` in order. Yields P[kills, case] before the first shot and after each.

    The last row holds `cap` kills or more. The one array is updated in place.
    """
    kills = np.zeros((cap + 1, p.shape[1]))
    kills[0] = 1
    yield kills
    for fired, chance in enumerate(p, start=1):
        reached = min(fired, cap)
        killing = kills[:reached] * chance
        kills[:reached] *= 1 - chance
        kills[1 : reached + 1] += killing
        yield kills


def distributions(p: Floats) -> Floats:
    """P[kills, case] after all the shots of `p[shot, case]`."""
    *_, kills = roll(p, len(p))
    return kills


def by_shots_fired(shots: Sequence[Shot], cap: int, p_intercept: float = 1) -> Floats:
    """P[shots fired, kills], the last column holding `cap` or more.

    Weapons are independent, so each is rolled by itself and their kills are added.
    """
    weapons = list(shared(shots).values())
    known = sorted(set(range(len(shots))).difference(*weapons))
    tables = []
    for places in [known, *weapons] if known or not weapons else weapons:
        p, weights = cases([shots[place] for place in places])
        table = np.array([kills @ weights for kills in roll(p * p_intercept, cap)])
        tables.append(table[np.searchsorted(places, np.arange(len(shots) + 1))])
    return reduce(_add_kills, tables)


def _add_kills(first: Floats, second: Floats) -> Floats:
    cap = first.shape[1] - 1
    both = np.array([np.convolve(a, b) for a, b in zip(first, second, strict=True)])
    return np.column_stack([both[:, :cap], both[:, cap:].sum(axis=1)])


def at_least(shots: Sequence[Shot], cap: int, p_intercept: float = 1) -> Floats:
    """P[shots fired, k] of at least k kills, for k up to `cap`."""
    tails = by_shots_fired(shots, cap, p_intercept)[:, ::-1].cumsum(axis=1)[:, ::-1]
    p = means(shots) * p_intercept
    fewest, most = (np.append(0, can.cumsum())[:, None] for can in (p == 1, p > 0))
    kills = np.arange(cap + 1)
    return bounded(tails, certain=kills <= fewest, impossible=kills > most)


def tails_of_many(p: Floats, kills: int) -> tuple[float, float]:
    """P(at most `kills`) and P(at least `kills`) from up to a million rolls, to within 1e-25."""
    batch = 64
    parts = [(0, part) for part in distributions(np.pad(p, (0, batch - len(p) % batch)).reshape(batch, -1)).T]
    while len(parts) > 1:
        merged = []
        for (start, first), (offset, second) in zip(parts[::2], parts[1::2], strict=False):
            both = np.convolve(first, second)
            kept = np.flatnonzero(both > 1e-32)
            merged.append((start + offset + int(kept[0]), both[kept[0] : kept[-1] + 1]))
        parts = merged + parts[2 * len(merged) :]
    start, chances = parts[0]
    counts = start + np.arange(len(chances))
    tails = [chances[counts <= kills].sum(), chances[counts >= kills].sum()]
    low, high = bounded(tails, certain=[kills >= np.sum(p > 0), kills <= np.sum(p == 1)], impossible=False)
    return float(low), float(high)

"""How many runs does it take to tell two intercept rates apart?"""

from bisect import bisect_left
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, nctdtr, stdtrit

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.p_kill import Beta, Floats
from hotwash.dice.tactics_shuffle import LEVEL
from hotwash.errors import HotwashError

POWER = 0.8
MOST_RUNS = 100_000


@dataclass(frozen=True)
class Plan:
    runs: int | None
    """For each tactic. None if 100,000 are not enough."""
    gap: float
    """Between the two pooled rates. Runs that go badly last longer, so it is not quite the gap asked for."""
    variance: float
    """Of that gap, times the runs for each tactic."""
    level: float

    def power(self, runs: ArrayLike) -> Floats:
        """The chance of naming the better tactic, with this many runs for each."""
        return _power(self.gap, self.variance, self.level, runs)


def plan_runs(
    rate_a: float,
    rate_b: float,
    missiles: int = 16,
    targets: int = 6,
    p_kill: float = 0.6,
    correlation: float = 0.1,
    power: float = POWER,
    tactics: int = 2,
) -> Plan:
    """How many runs of each tactic does `compare_tactics` need, to tell these intercept rates apart?

    A run fires until its `missiles` or its `targets` are gone. Its own intercept rate is drawn from a beta
    about the tactic's, which gives its shots this `correlation`. The scatter between runs is then exact, and
    the permutation test's `power` is taken from Student's t, which it follows closely. With more than two
    `tactics`, the 5% is shared among all their pairs.

    >>> plan_runs(0.85, 0.70).runs
    23
    """
    run = (
        checks.whole("missiles", missiles, limits.MISSILES, 1),
        checks.whole("targets", targets, limits.TARGETS, 1),
        checks.probability("p_kill", p_kill),
        checks.probability("correlation", correlation),
    )
    if not 0.5 <= checks.probability("power", power) < 1:
        raise HotwashError(f"power must be at least 0.5 and under 1, not {power!r}")
    level = LEVEL / comb(checks.whole("tactics", tactics, limits.TACTICS, 2), 2)
    a, variance_a = _one_run(checks.probability("rate_a", rate_a), *run)
    b, variance_b = _one_run(checks.probability("rate_b", rate_b), *run)
    gap, variance = abs(a - b), variance_a + variance_b
    return Plan(runs_needed(gap, variance, level, power), gap, variance, level)


def runs_needed(gap: float, variance: float, level: float, power: float = POWER) -> int | None:
    runs = bisect_left(range(MOST_RUNS + 1), True, key=lambda runs: bool(_power(gap, variance, level, runs) >= power))
    return runs if runs <= MOST_RUNS else None


def _power(gap: float, variance: float, level: float, runs: ArrayLike) -> Floats:
    runs = np.maximum(np.asarray(runs, dtype=float), 2)
    freedom, shift = 2 * runs - 2, gap * np.sqrt(runs / max(variance, 1e-18))
    missed = np.nan_to_num(nctdtr(freedom, np.minimum(shift, 30), stdtrit(freedom, 1 - level / 2)))
    least_p = 2 * (2 * runs + 1) * np.exp(betaln(runs + 1, runs + 1))  # 2 / C(2 runs, runs)
    return np.where(least_p <= level, np.minimum(1 - missed, 1 - 1e-12), 0.0)


def _one_run(rate: float, missiles: int, targets: int, p_kill: float, correlation: float) -> tuple[float, float]:
    """The pooled rate of many such runs, and its variance times their number."""
    if rate in (0, 1) or correlation < 1e-6:
        rates, weights = np.array([rate]), np.ones(1)
    elif correlation > 1 - 1e-6:
        rates, weights = np.array([0.0, 1.0]), np.array([1 - rate, rate])
    else:
        size = 1 / correlation - 1
        rates, weights = Beta(rate * size, (1 - rate) * size).quadrature(min(missiles, 48) + 1)
    # For runs still firing, by [kills, rate]: their chance, and the rolls that they have made, weighted by it.
    chance, made = np.zeros((2, targets, len(rates)))
    chance[0] = weights
    killing = rates * p_kill
    r = n = rr = rn = nn = 0.0
    for fired in range(missiles):
        going, so_far = chance.sum(axis=0), made.sum(axis=0)
        r, n = r + going @ rates, n + going.sum()
        rr += (2 * so_far + going) @ rates
        rn += so_far.sum() + (fired + 1) * going @ rates
        nn += (2 * fired + 1) * going.sum()
        moved, moved_rolls = (chance * killing)[:-1], ((made + chance) * killing)[:-1]
        made = made * (1 - killing) + chance * (rates - killing)
        chance = chance * (1 - killing)
        chance[1:] += moved
        made[1:] += moved_rolls
    p = r / n
    return float(p), float(max(rr - 2 * p * rn + p * p * nn, 0) / n**2)


def information_gained(runs: Floats, run_variance: Floats, pairs: list[tuple[int, int]]) -> Floats:
    """How much one more run in each [tactic, scenario] adds to 1 / variance, summed over these pairs' gaps."""
    gained = np.zeros(runs.shape)
    for pair in pairs:
        for own, other in (pair, pair[::-1]):
            mine, theirs = runs[own] + [[0], [1]], runs[other]
            before, after = mine * theirs / np.maximum(run_variance[own] * theirs + run_variance[other] * mine, 1e-18)
            gained[own] += after - before
    return gained

"""Does one tactic earn more intercepts than another? A permutation test whose unit is the run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product
from math import comb, log, prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hotwash.dice.p_kill import Floats
from hotwash.dice.tactics_rate import moments, pooled

LEVEL, INTERIM_LEVEL = 0.05, 0.001
SHUFFLES = 9_999
_MOST_EXACT = 50_000
_FEW_RUNS = 200
_ALIKE = 16  # runs of a kind, from which it is quicker to draw by kind than by run
_MOST_SETTLINGS = 250
_ENOUGH_HITS = 20

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Runs:
    """The runs of two tactics, an entry for each."""

    rolls: Counts
    tries: Counts
    first: Flags
    """Whether the first tactic flew it."""
    scenario: Counts

    def shared(self) -> list[NDArray[np.intp]]:
        """The places of the runs with a try, for each scenario that both tactics flew."""
        tried = np.flatnonzero(self.tries)
        order = tried[np.lexsort([self.rolls[tried], self.tries[tried], self.scenario[tried]])]
        groups = np.split(order, np.flatnonzero(np.diff(self.scenario[order])) + 1)
        return [group for group in groups if 0 < self.first[group].sum() < len(group)]


@dataclass(frozen=True)
class Shuffled:
    p: float
    lead: int
    """1 if the first tactic is ahead, −1 if the second is, else 0."""
    least: float
    """The smallest `p` that this many runs could give."""


def statistic(first: Floats, both: Floats) -> Floats:
    """The difference in pooled rates over its run-clustered standard error, from summed `moments`."""
    (a, variance_a), (b, variance_b) = pooled(first), pooled(both - first)
    return np.asarray((a - b) / np.sqrt(variance_a + variance_b + 1e-18))


def permutation_test(runs: Runs, rounds: int = 1) -> Shuffled:
    """Two-sided, dealing the tactics' names out afresh within each scenario. Exact where small, else seeded.

    A tiny `p` gets up to `rounds` rounds of shuffles. Where the tactics flew different mixes of scenarios,
    the shuffles do not centre on zero, so the smaller tail is doubled.
    """
    if not (groups := runs.shared()):
        return Shuffled(1.0, 0, 1.0)
    parts = [(moments(runs.rolls[group], runs.tries[group]), runs.first[group]) for group in groups]
    both = np.sum([each.sum(axis=1) for each, _ in parts], axis=0)
    seen = float(statistic(np.sum([each @ first for each, first in parts], axis=0), both))
    shares = {float(first.mean()) for _, first in parts}
    sizes = [comb(len(first), int(first.sum())) for _, first in parts]
    ways = prod(sizes) if sum(map(log, sizes)) < 100 else 10**43
    exact, tie = ways <= _MOST_EXACT, 1e-9 * max(abs(seen), 1)
    tally = np.full(4, int(not exact))
    for sums in [_every_deal(parts)] if exact else (_some_deals(parts, seed) for seed in range(rounds)):
        t = statistic(sums, both[:, None])
        tally += [len(t), np.sum(t >= seen - tie), np.sum(t <= seen + tie), np.sum(abs(t) >= abs(seen) - tie)]
        if tally.min() >= _ENOUGH_HITS:
            break
    deals, above, below, beyond = map(int, tally)
    least = min((1 if len(shares) == 1 and shares != {0.5} else 2) / ways, 1)
    if len(shares) == 1:
        return Shuffled(max(beyond / deals, least), int(np.sign(seen)), least)
    return Shuffled(min(max(2 * min(above, below) / deals, least), 1), int(np.sign(below - above)), least)


def _every_deal(parts: Sequence[tuple[Floats, Flags]]) -> Floats:
    sums = np.zeros((6, 1))
    for each, first in parts:
        dealt = int(first.sum())
        fewer = min(dealt, len(first) - dealt)
        here = each[:, _choices(len(first), fewer)].sum(axis=1)
        here = here if fewer == dealt else each.sum(axis=1, keepdims=True) - here
        sums = (sums[:, :, None] + here[:, None, :]).reshape(6, -1)
    return sums


@lru_cache(maxsize=8)
def _choices(runs: int, dealt: int) -> Counts:
    return np.array(list(combinations(range(runs), dealt))).T.copy()


def _some_deals(parts: Sequence[tuple[Floats, Flags]], seed: int) -> Floats:
    """Many runs are of few kinds, so it is enough to draw how many of each kind go to the first tactic."""
    sums = np.zeros((6, SHUFFLES))
    for at, (each, first) in enumerate(parts):
        if len(first) <= _FEW_RUNS:
            sums += each @ _hands(len(first), int(first.sum()), (seed, at)).astype(float)
        else:
            kinds, counts = np.unique(each, axis=1, return_counts=True)
            random = np.random.default_rng((seed, at))
            few_alike = len(first) < _ALIKE * len(counts)
            dealt = random.multivariate_hypergeometric(
                counts, int(first.sum()), SHUFFLES, method="count" if few_alike else "marginals"
            )
            sums += kinds @ dealt.T.astype(float)
    return sums


@lru_cache(maxsize=8)
def _hands(runs: int, dealt: int, seed: tuple[int, int]) -> Flags:
    return np.random.default_rng(seed).permuted(np.tile(np.arange(runs) < dealt, (SHUFFLES, 1)), axis=1).T.copy()


def worst_p(runs: Runs, unknown: Counts, lead: int, rounds: int = 1) -> float:
    """The largest p over the ways to settle each run's `unknown` shots: 1 if one of them changes the lead."""
    results = (permutation_test(each, rounds) for each in _settlings(runs, unknown, lead))
    return max(result.p if result.lead == lead else 1.0 for result in results)


def _settlings(runs: Runs, unknown: Counts, lead: int) -> Iterator[Runs]:
    """Each unknown shot was a roll, a no-intercept or wasted. Every way where they are few, else the most adverse."""
    places = np.flatnonzero(unknown)
    if len(unknown) <= _FEW_RUNS and prod(comb(int(unknown[at]) + 2, 2) for at in places) <= _MOST_SETTLINGS:
        ways = [[(r, n) for n in range(unknown[at] + 1) for r in range(n + 1)] for at in places]
        for way in product(*ways):
            added = np.zeros((len(unknown), 2), dtype=int)
            added[places] = way
            yield replace(runs, rolls=runs.rolls + added[:, 0], tries=runs.tries + added[:, 1])
        return
    rolls, tries = runs.rolls + np.outer([0, 1, 0], unknown), runs.tries + np.outer([1, 1, 0], unknown)
    options, every = moments(rolls, tries), np.arange(len(unknown))
    picks = [(runs.first != (lead > 0)).astype(int)]
    for _ in range(3):  # The lowest rate may not be the weakest evidence, since scatter counts too.
        now = options[:, picks[-1], every]
        change = options - now[:, None]
        first = (now @ runs.first)[:, None, None] + change * runs.first
        picks.append((lead * statistic(first, now.sum(axis=1)[:, None, None] + change)).argmin(axis=0))
    for pick in np.unique(np.where(unknown > 0, picks, 0), axis=0):
        yield replace(runs, rolls=rolls[pick, every], tries=tries[pick, every])


def holm(p: ArrayLike) -> Floats:
    """Holm's adjustment for asking several questions at once."""
    p = np.asarray(p, dtype=float)
    order, adjusted = np.argsort(p, kind="stable"), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)

"""Slow, plain and rational: what the engine's dice are checked against."""

from fractions import Fraction
from itertools import groupby, product
from math import comb, erfc, prod, sqrt

import pytest
from hypothesis import strategies as st

chances = st.sampled_from([0.5, 0.1, 0.25, 0.6, 0.85, 0.0, 1.0])
rolls = st.lists(
    st.tuples(chances, st.booleans()).map(lambda roll: (roll[0], roll[0] == 1 or (roll[0] > 0 and roll[1]))),
    min_size=1,
    max_size=7,
)
"""(p_kill, killed) pairs that can happen."""


def close(value):
    """Within a relative 1e-9 however small, and exactly equal if certain or impossible."""
    return value if value in (0, 1) else pytest.approx(float(value), rel=1e-9, abs=0)


def chance(p_kills, event):
    """Add up every sequence of kills and misses for which `event` holds."""
    p_kills = [Fraction(p) for p in p_kills]
    return sum(
        prod(p if kill else 1 - p for p, kill in zip(p_kills, kills, strict=True))
        for kills in product([False, True], repeat=len(p_kills))
        if event(kills)
    )


def binomial(shots, p, counts):
    p = Fraction(p)
    return sum(comb(shots, k) * p**k * (1 - p) ** (shots - k) for k in counts)


def beta_sequence(a, b, kills, misses):
    """The chance of one sequence of shots that share a beta(a, b) P_kill."""

    def rising(start, steps):
        return prod((Fraction(start) + step for step in range(steps)), start=Fraction(1))

    return rising(a, kills) * rising(b, misses) / rising(Fraction(a) + Fraction(b), kills + misses)


def longest(kills, of=False):
    return max((len(list(group)) for kill, group in groupby(kills) if kill == of), default=0)


def tails(p_kills, killed, targets=None):
    """(p_unlucky, p_lucky)."""
    kills, others = sum(killed), list(p_kills)
    cleared = bool(targets) and kills == targets
    if cleared:
        del others[max(at for at, kill in enumerate(killed) if kill)]
    return chance(others, lambda k: sum(k) <= kills - cleared), chance(p_kills, lambda k: sum(k) >= kills)


def verdict(p_unlucky, p_lucky):
    for sigmas, very in ((2, "very "), (1, "")):
        for tail, word in ((p_unlucky, "unlucky"), (p_lucky, "lucky")):
            if tail <= erfc(sigmas / sqrt(2)) / 2:
                return very + word
    return "ordinary"

"""How likely is a streak?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.kills import bounded, in_any_run
from hotwash.dice.p_kill import Beta, Floats, PKill, Shot, cases, per_shot
from hotwash.errors import HotwashError

Of = Literal["miss", "kill"]


def longest(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The longest unbroken stretch of True down each column."""
    place = np.arange(1, len(flags) + 1)[:, None]
    so_far = place - np.maximum.accumulate(np.where(flags, 0, place), axis=0)
    return np.asarray(so_far.max(axis=0, initial=0))


def streak_chances(p: Floats, lengths: ArrayLike, of: Of = "miss") -> Floats:
    """For each column of `p[shot, case]`, the chance of a streak at least as long as that column's length."""
    goes_on, breaks = (1 - p, p) if of == "miss" else (p, 1 - p)
    lengths = np.broadcast_to(lengths, p.shape[1])
    columns = np.arange(p.shape[1])
    current = np.zeros((lengths.max(initial=1) + 1, p.shape[1]))  # P[length so far, case], with no streak yet
    current[0] = 1
    found = np.zeros(p.shape[1])
    for on, off in zip(goes_on, breaks, strict=True):
        restart = current.sum(axis=0) * off
        current[1:] = current[:-1] * on
        current[0] = restart
        found += current[lengths, columns]
        current[lengths, columns] = 0
    return bounded(found, certain=longest(breaks == 0) >= lengths, impossible=longest(goes_on > 0) < lengths)


def _chance(shots: list[Shot], length: int, of: Of) -> float:
    if length > len(shots):
        return 0.0
    p, weights = cases(shots)
    chances = streak_chances(p, length, of)
    return float(bounded(chances @ weights, certain=(chances == 1).all(), impossible=not chances.any()))


def _checked(shots: int, length: int, p_kill: PKill, of: Of) -> tuple[list[Shot], int]:
    if of not in ("miss", "kill"):
        raise HotwashError(f"of must be 'miss' or 'kill', not {of!r}")
    shots = checks.whole("shots", shots, limits.MISSILES)
    return per_shot(p_kill, shots), checks.whole("length", length, limits.MISSILES)


def streak_probability(shots: int, length: int, p_kill: PKill, of: Of = "miss") -> float:
    """The chance of at least `length` misses in a row (or kills, with `of="kill"`) somewhere in `shots`.

    Source: MacLeod (2012), "Example of streak likelihood", which plots one minus this.

    >>> streak_probability(16, 4, 0.5) * 65536
    25888.0
    """
    return _chance(*_checked(shots, length, p_kill, of), of)


@dataclass(frozen=True)
class StreakOdds:
    shots: int
    length: int
    runs: int
    of: Of
    p_these_shots: float
    """The first `length` shots, named in advance, all go that way."""
    p_in_run: float
    """A streak at least that long, anywhere in the run."""
    p_in_any_run: float
    """The same, in at least one of `runs` runs."""


def streak_odds(shots: int, length: int, p_kill: PKill, runs: int = 10, of: Of = "miss") -> StreakOdds:
    """The three questions that "how likely is that streak?" can mean, for a known `p_kill`.

    >>> odds = streak_odds(16, 4, 0.5)
    >>> odds.p_these_shots, round(odds.p_in_run, 4), round(odds.p_in_any_run, 4)
    (0.0625, 0.395, 0.9934)
    """
    dice, length = _checked(shots, length, p_kill, of)
    runs = checks.whole("runs", runs, limits.RUNS, least=1)
    if any(isinstance(shot, Beta) for shot in dice):
        raise HotwashError("p_kill must be known here, since runs that share an unknown one are not independent")
    in_run = _chance(dice, length, of)
    these = _chance(dice[:length], length, of)
    return StreakOdds(len(dice), length, runs, of, these, in_run, float(in_any_run(in_run, runs)))

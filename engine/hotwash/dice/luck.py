"""How lucky were these rolls?"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hotwash.dice.bands import ON_THE_LIMIT
from hotwash.dice.kills import bounded, by_shots_fired, distributions
from hotwash.dice.p_kill import Floats
from hotwash.dice.streaks import longest, streak_chances

FLAGGED, VERY = (erfc(sigmas / sqrt(2)) / 2 for sigmas in (1, 2))
"""The tails that earn "lucky" and "very lucky": Φ(−1) and Φ(−2)."""

VERDICTS = ("very unlucky", "unlucky", "ordinary", "lucky", "very lucky")


@dataclass(frozen=True)
class Luck:
    """One side's luck in one run. The fields are the columns of `run_luck`."""

    rolls: int
    kills: int
    expected: float
    sigma: float
    z: float
    cleared: bool
    p_unlucky: float
    p_lucky: float
    verdict: str
    longest_miss_streak: int | None
    p_streak: float | None

    @property
    def bad(self) -> bool:
        """Whether the tail to quote is the unlucky one."""
        return self.p_unlucky <= self.p_lucky

    @property
    def tail(self) -> float:
        return min(self.p_unlucky, self.p_lucky)

    @property
    def sigmas(self) -> int | None:
        """The narrowest band, 1σ or 2σ, that holds the kills. None if they lie beyond both."""
        gap = abs(self.kills - self.expected) - ON_THE_LIMIT
        return next((sigmas for sigmas in (1, 2) if gap <= sigmas * self.sigma), None)


def verdicts(p_unlucky: ArrayLike, p_lucky: ArrayLike) -> NDArray[Any]:
    limits = [VERY, FLAGGED]
    steps = np.searchsorted(limits, np.asarray(p_unlucky)) - np.searchsorted(limits, np.asarray(p_lucky))
    return np.asarray(np.array(VERDICTS, dtype=object)[2 + np.atleast_1d(steps)])


def score(
    p: Floats, killed: NDArray[np.bool_], rolls: NDArray[np.intp], cleared: NDArray[np.bool_]
) -> dict[str, NDArray[Any]]:
    """The fields of `Luck` for many runs at once.

    `p` and `killed` hold every roll, run after run, and `rolls` says how many belong to each. Runs of
    like length are scored together, so that one long run does not slow the rest.
    """
    run = np.repeat(np.arange(len(rolls)), rolls)
    kills, expected, variance = (np.bincount(run, each, len(rolls)) for each in (killed, p, p * (1 - p)))
    sigma = np.sqrt(variance)
    starts = rolls.cumsum() - rolls
    sizes = np.ceil(2 * np.log2(np.maximum(rolls, 1)))
    found = np.empty((4, len(rolls)))
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        for batch in np.array_split(alike, 1 + len(alike) * rolls[alike].max() // 60_000):  # fits the cache
            place = np.arange(rolls[batch].max())[:, None]
            real = place < rolls[batch]
            index = np.where(real, starts[batch] + place, 0)
            hit, chance = killed[index] & real, p[index]
            found[:2, batch] = _tails(np.where(real, chance, 0), hit, cleared[batch])
            found[2, batch] = streak = longest(real & ~hit)
            found[3, batch] = streak_chances(np.where(real, chance, 1), streak)
    return {
        "rolls": rolls,
        "kills": kills.astype(int),
        "expected": expected,
        "sigma": sigma,
        "z": np.divide(kills - expected, sigma, out=np.zeros(len(rolls)), where=sigma > 0),
        "cleared": cleared,
        "p_unlucky": found[0],
        "p_lucky": found[1],
        "verdict": verdicts(found[0], found[1]),
        "longest_miss_streak": found[2].astype(int),
        "p_streak": found[3],
    }


def _tails(p: Floats, hit: NDArray[np.bool_], cleared: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """(p_unlucky, p_lucky) for each column. A cleared run's last kill is held out of its unlucky tail."""
    kills = hit.sum(axis=0)
    held = hit & (hit.cumsum(axis=0) == kills) & cleared
    others = np.where(held, 0, p)
    chances, counts = distributions(others), np.arange(len(p) + 1)[:, None]
    allowed = kills - cleared
    at_most = (chances * (counts <= allowed)).sum(axis=0)
    last_kill = (p * held).sum(axis=0) * chances[allowed, np.arange(len(kills))]
    at_least = (chances * (counts >= kills)).sum(axis=0) + last_kill
    return (
        bounded(at_most, certain=allowed >= (others > 0).sum(axis=0), impossible=False),
        bounded(at_least, certain=kills <= (p == 1).sum(axis=0), impossible=False),
    )


@dataclass(frozen=True)
class Rolls:
    """One side's rolls in one run, in order."""

    p_kill: Sequence[float]
    killed: Sequence[bool]
    targets: int | None = None

    @property
    def cleared(self) -> bool:
        return bool(self.targets) and sum(self.killed) == self.targets

    @property
    def last_kill(self) -> int:
        return max(place for place, killed in enumerate(self.killed) if killed)

    @property
    def as_flown_again(self) -> list[float]:
        """The P_kill of each roll. A cleared run's last kill goes last, since shooting stops there."""
        p = list(self.p_kill)
        if self.cleared:
            p.append(p.pop(self.last_kill))
        return p

    def luck(self) -> Luck:
        rolls, cleared = np.array([len(self.killed)]), np.array([self.cleared])
        columns = score(np.array(self.p_kill, float), np.array(self.killed, bool), rolls, cleared)
        return Luck(**{name: column.tolist()[0] for name, column in columns.items()})

    def kills_again(self) -> Floats:
        """P[kills] if the same dice were rolled again. Kills stop at `targets`."""
        cap = min(len(self.p_kill), self.targets or len(self.p_kill))
        return np.asarray(by_shots_fired(self.p_kill, cap)[-1])

    def rolls_needed(self) -> Floats:
        """For a cleared run, P[rolls needed to clear], with one last entry for more than it took."""
        p, kills = self.as_flown_again, sum(self.killed)
        so_far = by_shots_fired(p, kills)
        return np.concatenate([[0], so_far[:-1, kills - 1] * p, [so_far[-1, :kills].sum()]])

    def next_run(self) -> tuple[float, float]:
        """The chances that the same dice would do (worse, better) next time: regression to the mean."""
        p, kills = np.array(self.p_kill), sum(self.killed)
        if self.cleared:
            chances, sooner = self.rolls_needed(), np.delete(p, self.last_kill)
            worse, better = chances[-1], chances[:-2].sum()
            no_better = np.sum(sooner > 0) < kills
        else:
            chances = self.kills_again()
            worse, better = chances[:kills].sum(), chances[kills + 1 :].sum()
            no_better = np.sum(p > 0) <= kills
        low, high = bounded([worse, better], certain=False, impossible=[np.sum(p == 1) >= kills, no_better])
        return float(low), float(high)

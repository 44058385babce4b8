"""For aircrew: how unlucky was that, and how far can a feel for dice be trusted?

Source: MacLeod (2012), "Issues with cognitive biases" and "Streaks".
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hotwash import limits, typed
from hotwash.dice import checks
from hotwash.dice.kills import at_least, by_shots_fired
from hotwash.dice.luck import Luck, Rolls
from hotwash.dice.p_kill import Beta, Floats, PKill, means, per_shot
from hotwash.dice.streaks import longest
from hotwash.errors import HotwashError


def outcomes_of(shots: str) -> list[str]:
    if not isinstance(shots, str):
        raise HotwashError(f'shots must be text such as "KMMNK", not {shots!r}')
    try:
        return [typed.LETTERS[letter] for letter in typed.sequence(shots)] if shots.strip() else []
    except HotwashError as error:
        raise HotwashError(f'Shots: "{shots[:40]}" {error}') from None


def rolls_of(shots: str, p_kill: PKill, targets: int | None = None) -> Rolls:
    """Check a letter a shot, and keep the rolls. `p_kill` is one value, or one for each shot."""
    outcomes = outcomes_of(shots)
    dice = per_shot(p_kill, checks.whole("The number of shots", len(outcomes), limits.ROLLS))
    if any(isinstance(shot, Beta) for shot in dice):
        raise HotwashError("p_kill must be known to judge luck")
    if "unknown" in outcomes:
        raise HotwashError("There is no verdict while a shot is unknown")
    rolled = [
        (p, end == "kill") for p, end in zip(means(dice).tolist(), outcomes, strict=True) if end in ("kill", "miss")
    ]
    if any(p == (0 if killed else 1) for p, killed in rolled):
        raise HotwashError("A kill cannot happen at P_kill 0, nor a miss at P_kill 100%")
    if targets is not None and outcomes.count("kill") > checks.whole("targets", targets, limits.ROLLS):
        raise HotwashError(f"There are more kills than targets ({targets})")
    return Rolls([p for p, _ in rolled], [killed for _, killed in rolled], targets)


def how_unlucky(shots: str, p_kill: PKill, targets: int | None = None) -> Luck:
    """The luck of one run, given as a letter a shot: K kill, M miss on the dice, N no intercept, W wasted.

    It is scored as `run_luck` scores a run.

    >>> how_unlucky("MMKMMMKMMKMK", 0.5, targets=4).p_unlucky
    0.11328125
    """
    rolls = rolls_of(shots, p_kill, targets)
    if not rolls.killed:
        raise HotwashError("No dice were rolled: give at least one kill (K) or miss (M)")
    return rolls.luck()


def fly_again(rolls: Rolls, times: int, seed: int) -> list[tuple[Rolls, bool]]:
    """Roll the same dice again, stopping at the last target. Each flight comes with whether it fell in the tail
    that the run's luck quotes. One more `times` adds a flight and changes none before it."""
    luck, p = rolls.luck(), rolls.as_flown_again
    flights = []
    for killed in np.random.default_rng(seed).random((times, len(p))) < p:
        clears = np.flatnonzero(killed.cumsum() == (rolls.targets or -1))
        needed = int(clears[0]) + 1 if len(clears) else len(p) + 1
        flight = Rolls(p[:needed], killed[:needed].tolist(), rolls.targets)
        better_by = len(p) - needed if luck.cleared else sum(flight.killed) - luck.kills
        flights.append((flight, better_by <= 0 if luck.bad else better_by >= 0))
    return flights


@dataclass(frozen=True, eq=False)
class Alternation:
    shots: int
    switches: int
    """How many times a kill followed a miss, or a miss a kill."""
    longest_streak: int
    chances: Floats
    """P[switches] for real dice at P_kill 0.5."""
    p_as_many: float
    p_as_few: float

    @property
    def rate(self) -> float:
        return self.switches / (self.shots - 1)


def alternation(shots: str) -> Alternation:
    """How often a sequence of K and M switches, against real dice at P_kill 0.5, which switch half the time.

    >>> alternation("KMKMK").rate, alternation("KMKMK").p_as_many
    (1.0, 0.0625)
    """
    outcomes = outcomes_of(shots)
    if not set(outcomes) <= {"kill", "miss"}:
        raise HotwashError("Use only K and M here")
    gaps = checks.whole("The number of shots", len(outcomes), limits.MISSILES, least=2) - 1
    switched = np.array([first != second for first, second in pairwise(outcomes)])
    switches, tails = int(switched.sum()), at_least([0.5] * gaps, gaps)[-1]
    chances = by_shots_fired([0.5] * gaps, gaps)[-1]
    streak = int(longest(~switched[:, None])[0]) + 1
    return Alternation(gaps + 1, switches, streak, chances, float(tails[switches]), float(tails[gaps - switches]))


def fly_twice(runs: int, shots: int, p_kill: float, seed: int) -> NDArray[np.int64]:
    """Kills by [run, flight] for equal runs flown twice, sorted by the first flight: regression to the mean."""
    kills = np.random.default_rng(seed).binomial(shots, p_kill, (runs, 2))
    return kills[np.argsort(kills[:, 0], kind="stable")]

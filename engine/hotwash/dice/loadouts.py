"""What risk does a loadout carry against a raid?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.engagement import Engagement, Magazine, firing
from hotwash.dice.kills import bounded
from hotwash.dice.odds import meets
from hotwash.dice.p_kill import Beta, Floats, Shot, cases, means, per_shot
from hotwash.errors import HotwashError

MOST_MISSILES = 200


@dataclass(frozen=True)
class Weapon:
    """`count` missiles on each aircraft. An uncertain `p_kill` is one unknown value, this weapon's own."""

    count: int
    p_kill: Shot
    p_intercept: float = 1
    name: str = ""

    def __post_init__(self) -> None:
        [shot] = per_shot(self.p_kill, 1)
        object.__setattr__(self, "p_kill", replace(shot) if isinstance(shot, Beta) else shot)
        object.__setattr__(self, "count", checks.whole("count", self.count, MOST_MISSILES, least=1))
        checks.probability("p_intercept", self.p_intercept)

    @property
    def mean(self) -> float:
        return float(means([self.p_kill])[0])

    def shifted(self, by: float) -> "Weapon":
        """With `by` added to P_kill, stopping at 0 and 1. A beta's mean moves, and it keeps its a + b."""
        mean = min(max(round(self.mean + by, 12), 0.0), 1.0)
        if isinstance(self.p_kill, Beta) and 0 < mean < 1:
            weight = self.p_kill.a + self.p_kill.b
            return replace(self, p_kill=Beta(mean * weight, (1 - mean) * weight))
        return replace(self, p_kill=mean)


@dataclass(frozen=True)
class BadStart:
    misses: int
    chance: float
    """That the first `misses` missiles all fail to kill."""
    p_success: float | None
    """Once they have. None if they cannot."""


@dataclass(frozen=True)
class Loadout:
    """Aircraft loaded alike, which fire all of one weapon before the next, by the rules of `engagement`.

    >>> pair = Loadout([Weapon(8, 0.6)], aircraft=2, salvo=2)
    >>> round(pair.against(6).p_success, 6), pair.largest_raid(0.9), pair.missiles_needed(6, 0.9)
    (0.892984, 5, 17)
    """

    weapons: Sequence[Weapon]
    aircraft: int = 1
    salvo: int = 1
    volleys: int | None = None
    name: str = ""

    def __post_init__(self) -> None:
        if not self.weapons or not all(isinstance(weapon, Weapon) for weapon in self.weapons):
            raise HotwashError(f"weapons must list at least one Weapon, not {self.weapons!r}")
        object.__setattr__(self, "weapons", tuple(self.weapons))
        object.__setattr__(self, "aircraft", checks.whole("aircraft", self.aircraft, MOST_MISSILES, least=1))
        checks.whole("A loadout's missiles", self.missiles, MOST_MISSILES)
        firing(self.salvo, self.volleys)

    @property
    def missiles(self) -> int:
        return self.aircraft * sum(weapon.count for weapon in self.weapons)

    def shifted(self, by: float) -> "Loadout":
        """With `by` added to every P_kill."""
        if not (checks.is_number(by) and -1 <= by <= 1):
            raise HotwashError(f"A shift in P_kill must be from -1 to 1, not {by!r}")
        return replace(self, weapons=[weapon.shifted(by) for weapon in self.weapons]) if by else self

    def against(self, targets: int) -> Engagement:
        return self._magazine.against(_targets(targets))

    def success_by_shift(self, targets: int, shifts: Sequence[float]) -> tuple[float, ...]:
        """The chance of no leaker when `shifted` by each of `shifts`."""
        self._magazine.check_size(_targets(targets), times=len(shifts))
        return tuple(self.shifted(by).against(targets).p_success for by in shifts)

    def success_by_raid(self, most: int) -> Floats:
        """The chance of no leaker against 0 to `most` targets."""
        return self._magazine.success_by_raid(_targets(most))

    def largest_raid(self, confidence: float) -> int:
        """The most targets such that every raid up to that size is stopped with `confidence`."""
        most = min(8, self.missiles)
        while (met := meets(self.success_by_raid(most), _confidence(confidence))).all() and most < self.missiles:
            most = min(most + most // 2, self.missiles)
        return most if met.all() else int(met.argmin()) - 1

    def success_by_missiles(self, targets: int, most: int) -> Floats:
        """The chance of no leaker with 0 to `most` missiles.

        Fewer than it carries are the first in its firing order. More come from further aircraft loaded the
        same way, one after another.
        """
        most = checks.whole("most", most, limits.MISSILES)
        one = [weapon for weapon in self.weapons for _ in range(weapon.count)]
        return self._load((self._order + one * (most // len(one)))[:most]).success_by_missiles(_targets(targets))

    def missiles_needed(self, targets: int, confidence: float) -> int | None:
        """The fewest missiles whose `success_by_missiles` reaches `confidence`. None if 200 do not."""
        usable = MOST_MISSILES if self.volleys is None else self.salvo * self.volleys * _targets(targets)
        for most in (24, 36, 54, 90, MOST_MISSILES):
            if (met := meets(self.success_by_missiles(targets, min(most, usable)), _confidence(confidence))).any():
                return int(met.argmax())
            if most >= usable:
                break
        return None

    def after_misses(self, targets: int, misses: int) -> BadStart:
        """What is left when the first `misses` missiles fail. They also tell against an uncertain P_kill."""
        misses, full = checks.whole("misses", misses, limits.MISSILES), self._magazine
        weights = full.weights * (1 - full.p[:misses]).prod(axis=0)
        fired = self.salvo * _targets(targets) * (self.missiles if self.volleys is None else self.volleys)
        if misses > min(self.missiles, fired) or not weights.any():
            return BadStart(misses, 0.0, None)
        p = np.vstack([np.zeros_like(full.p[:misses]), full.p[misses:]])
        after = replace(full, p=p, weights=weights / weights.sum())
        return BadStart(misses, min(float(weights.sum()), 1.0), after.against(targets).p_success)

    def success_by_p_kill(self, targets: int, p_kills: Sequence[float] | Floats) -> Floats:
        """The chance of no leaker if every weapon had the same known P_kill, for each of `p_kills`."""
        values = [checks.probability("p_kill", value) for value in p_kills]
        p = np.outer([weapon.p_intercept for weapon in self._order], values)
        magazine = Magazine(p, np.ones(len(values)), *firing(self.salvo, self.volleys))
        leakers = magazine.leakers(_targets(targets))
        return bounded(leakers[0], certain=~leakers[1:].any(axis=0), impossible=leakers[0] == 0)

    def break_even(self, targets: int, p_success: float) -> float | None:
        """The least P_kill, given to all its weapons, that reaches `p_success`. None if 1 does not."""
        p_success, low, high = checks.probability("p_success", p_success), 0.0, 1.0
        for _ in range(6):
            grid = np.linspace(low, high, 17)
            if not (met := meets(self.success_by_p_kill(targets, grid), p_success)).any():
                return None
            first = int(met.argmax())
            low, high = grid[max(first - 1, 0)], grid[first]
        return float(high)

    @property
    def _order(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons for _ in range(weapon.count * self.aircraft)]

    @cached_property
    def _magazine(self) -> Magazine:
        return self._load(self._order)

    def _load(self, order: Sequence[Weapon]) -> Magazine:
        p, weights = cases([weapon.p_kill for weapon in order])
        arriving = np.array([weapon.p_intercept for weapon in order])
        return Magazine(p * arriving[:, None], weights, *firing(self.salvo, self.volleys))


def _targets(targets: int) -> int:
    return checks.whole("targets", targets, limits.TARGETS)


def _confidence(confidence: float) -> float:
    if checks.probability("confidence", confidence) == 0:
        raise HotwashError("confidence must be above 0")
    return confidence

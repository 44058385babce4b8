"""Which loadout is safest against a raid, and does that hold if P_kill is not what was thought?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from hotwash.dice.loadouts import BadStart, Loadout
from hotwash.dice.odds import NEARLY
from hotwash.errors import HotwashError

SHIFTS = tuple(points / 100 for points in range(-30, 31, 2))


@dataclass(frozen=True)
class LoadoutRisk:
    name: str
    missiles: int
    p_success: float
    leakers: tuple[float, ...]
    missiles_needed: int | None
    largest_raid: int
    break_even: float | None
    """The P_kill, given to all its weapons, at which it matches the first loadout."""
    bad_starts: tuple[BadStart, ...]
    """After 1 to 4 opening misses."""


@dataclass(frozen=True)
class Ranking:
    shifts: tuple[float, ...]
    p_success: tuple[tuple[float, ...], ...]
    """By loadout, then shift."""

    @property
    def leads(self) -> list[tuple[int, float, float]]:
        """(loadout, first shift, last shift) for each stretch with a sole leader."""
        stretches = []
        leaders = (safest(chances) for chances in zip(*self.p_success, strict=True))
        for best, group in groupby(zip(leaders, self.shifts, strict=True), key=lambda pair: pair[0]):
            shifts = [shift for _, shift in group]
            if len(best) == 1:
                stretches.append((best[0], shifts[0], shifts[-1]))
        return stretches

    @property
    def survives(self) -> bool:
        """Whether no two loadouts change places at these shifts."""
        p = np.array(self.p_success)
        ahead = (p[:, None] * NEARLY > p).any(axis=2)
        return not (ahead & ahead.T).any()


def safest(chances: Sequence[float]) -> list[int]:
    """The places of the highest chance, and of any that differ from it by rounding alone."""
    return [place for place, chance in enumerate(chances) if chance >= max(chances) * NEARLY]


def compare_loadouts(loadouts: Sequence[Loadout], targets: int, confidence: float = 0.9) -> tuple[LoadoutRisk, ...]:
    """The risk that each loadout runs against `targets`, by the rules of `engagement`.

    >>> from hotwash import Weapon
    >>> many, few = compare_loadouts([Loadout([Weapon(16, 0.6)]), Loadout([Weapon(8, 0.85)])], targets=6)
    >>> round(many.p_success, 3), round(few.p_success, 3), round(few.break_even, 3)
    (0.981, 0.895, 0.923)
    """
    results = [loadout.against(targets) for loadout in _checked(loadouts)]
    return tuple(
        LoadoutRisk(
            loadout.name,
            loadout.missiles,
            result.p_success,
            result.leakers,
            loadout.missiles_needed(targets, confidence),
            loadout.largest_raid(confidence),
            loadout.break_even(targets, results[0].p_success),
            tuple(loadout.after_misses(targets, misses) for misses in range(1, 5)),
        )
        for loadout, result in zip(loadouts, results, strict=True)
    )


def rank_loadouts(loadouts: Sequence[Loadout], targets: int, shifts: Sequence[float] = SHIFTS) -> Ranking:
    """Each loadout's chance of no leaker when every P_kill is out by the same amount, for each of `shifts`.

    >>> from hotwash import Weapon
    >>> rank_loadouts([Loadout([Weapon(16, 0.5)]), Loadout([Weapon(8, 0.8)])], targets=6).survives
    False
    """
    return Ranking(tuple(shifts), tuple(each.success_by_shift(targets, shifts) for each in _checked(loadouts)))


def _checked(loadouts: Sequence[Loadout]) -> Sequence[Loadout]:
    if not (isinstance(loadouts, Sequence) and loadouts and all(isinstance(each, Loadout) for each in loadouts)):
        raise HotwashError(f"loadouts must list at least one Loadout, not {loadouts!r}")
    return loadouts

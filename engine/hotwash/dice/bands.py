"""How far do kills stray from their average?"""

from dataclasses import dataclass
from math import inf, sqrt

import numpy as np

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.kills import bounded, by_shots_fired
from hotwash.dice.odds import success_grid
from hotwash.dice.p_kill import Floats, PKill, means, per_shot, shared
from hotwash.errors import HotwashError

ON_THE_LIMIT = 1e-9
"""A count this close to the limit of a band is inside it."""


@dataclass(frozen=True)
class KillBand:
    shots: int
    sigmas: float
    mean: float
    sigma: float
    low: float
    high: float
    coverage: float
    """The true chance of landing from `low` to `high`, limits included."""


def kill_band(shots: int, p_kill: PKill, sigmas: float = 2) -> KillBand:
    """Expected kills ± `sigmas` standard deviations, clipped to 0…shots, and how often kills land inside.

    Source: MacLeod (2012), "Expectations: missile outcomes".

    >>> band = kill_band(16, 0.5)
    >>> band.low, band.high, round(band.coverage, 4)
    (4.0, 12.0, 0.9787)
    """
    shots = checks.whole("shots", shots, limits.MISSILES)
    if not (checks.is_number(sigmas) and 0 <= sigmas < inf):
        raise HotwashError(f"sigmas must be a number, 0 or more, not {sigmas!r}")
    dice = per_shot(p_kill, shots)
    p = means(dice)
    covariance = sum(
        len(places) * (len(places) - 1) * beta.mean * (1 - beta.mean) / (beta.a + beta.b + 1)
        for beta, places in shared(dice).items()
    )
    mean, sigma = float(p.sum()), sqrt(p @ (1 - p) + covariance)
    low, high = max(mean - sigmas * sigma, 0.0), min(mean + sigmas * sigma, float(shots))
    coverage = _coverage(by_shots_fired(dice, shots)[-1], p, low, high)
    return KillBand(shots, sigmas, mean, sigma, low, high, coverage)


def _coverage(chances: Floats, p: Floats, low: float, high: float) -> float:
    kills = np.arange(len(chances))
    inside = (kills >= low - ON_THE_LIMIT) & (kills <= high + ON_THE_LIMIT)
    can_happen = inside[np.sum(p == 1) : np.sum(p > 0) + 1]
    return float(bounded(chances[inside].sum(), certain=can_happen.all(), impossible=not can_happen.any()))


def running_band(p: Floats, sigmas: float, targets: int | None) -> tuple[Floats, Floats, Floats, Floats]:
    """The band as the rolls `p` go by: (rolls made, low, centre, high) in kills, clipped to what can happen.

    It passes through every whole number of rolls, and between them where the curve needs it.
    """
    steps = max(1, 48 // max(len(p), 1))
    whole = np.arange(len(p) + 1)
    rolls = np.arange(len(p) * steps + 1) / steps
    mean, variance = (np.interp(rolls, whole, np.append(0, each.cumsum())) for each in (p, p * (1 - p)))
    most = np.minimum(rolls, inf if targets is None else targets)
    low, centre, high = (np.clip(mean + side * sigmas * np.sqrt(variance), 0, most) for side in (-1, 0, 1))
    return rolls, low, centre, high


@dataclass(frozen=True, eq=False)
class Region:
    shots: int
    targets: int
    p_kill: float
    shots_remaining: Floats
    low: Floats
    centre: Floats
    high: Floats
    """`low`, `centre` and `high` are targets remaining, at each of `shots_remaining`."""
    coverage: float
    """The true chance that a run ends inside the region."""
    finish: Floats
    """The chance of finishing the job, by [shots remaining, targets remaining]."""

    @property
    def ends(self) -> tuple[int, int]:
        """The fewest and most targets left by a run that ends inside the region."""
        return int(np.ceil(self.low[-1] - ON_THE_LIMIT)), int(self.high[-1] + ON_THE_LIMIT)


def region(shots: int, targets: int, p_kill: float) -> Region:
    """Targets remaining against shots remaining: the average line and the ±2σ region around it.

    Every shot arrives, with one known `p_kill`. Source: MacLeod (2012), "Display option 2".

    >>> region(16, 8, 0.5).ends
    (0, 4)
    """
    p = np.full(checks.whole("shots", shots, limits.MISSILES), checks.probability("p_kill", p_kill))
    finish = success_grid(shots, targets, p_kill)
    fired, low, centre, high = running_band(p, 2, targets)
    chances = by_shots_fired(p.tolist(), len(p))[-1]
    coverage = _coverage(chances, p, low[-1], inf if high[-1] >= targets - ON_THE_LIMIT else high[-1])
    return Region(
        shots,
        targets,
        p_kill,
        shots - fired,
        targets - high,
        targets - centre,
        targets - low,
        coverage,
        finish,
    )

"""An intercept rate pooled over runs, whose uncertainty comes from how the runs differ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, ndtri, stdtrit

from hotwash.dice.p_kill import Floats


def moments(rolls: ArrayLike, tries: ArrayLike) -> Floats:
    """What each run adds to the sums behind a pooled rate and its variance. A try is a roll or a no-intercept."""
    r, n = np.asarray(rolls, dtype=float), np.asarray(tries, dtype=float)
    return np.array([n > 0, r, n, r * r, r * n, n * n])


def pooled(sums: Floats) -> tuple[Floats, Floats]:
    """The rate and its run-clustered variance, from summed `moments`."""
    runs, r, n, rr, rn, nn = sums
    n = np.maximum(n, 1)
    scatter = np.maximum(n * n * rr - 2 * r * n * rn + r * r * nn, 0)
    return r / n, scatter / (n * n) ** 2 * runs / np.maximum(runs - 1, 1)


@dataclass(frozen=True)
class Rate:
    value: float
    interval: tuple[float, float] | None
    """95%. None from a single run, which cannot show how runs differ."""
    run_variance: float
    """The variance of the rate, times its runs. Never less than independent shots would give."""


def rate_of(rolls: ArrayLike, tries: ArrayLike) -> Rate | None:
    """The interval is Clopper–Pearson's, for the number of independent shots that these runs are worth."""
    sums = moments(rolls, tries).sum(axis=1)
    runs, rolled, shots = map(float, sums[:3])
    if not runs:
        return None
    p, variance = map(float, pooled(sums))
    smoothed = (rolled + 0.5) / (shots + 1)
    run_variance = runs * max(variance, smoothed * (1 - smoothed) / shots)
    if runs == 1:
        return Rate(p, None, run_variance)
    worth = min(shots, p * (1 - p) / variance) if variance else shots
    worth *= (ndtri(0.975) / stdtrit(runs - 1, 0.975)) ** 2
    low = betaincinv(p * worth, (1 - p) * worth + 1, 0.025) if p > 0 else 0
    high = betaincinv(p * worth + 1, (1 - p) * worth, 0.975) if p < 1 else 1
    return Rate(p, (float(low), float(high)), run_variance)

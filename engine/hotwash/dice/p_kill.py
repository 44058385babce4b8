"""What P_kill may be: a number, an uncertain number, or one of those for each shot."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import exp, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hotwash.dice import checks
from hotwash.errors import HotwashError

Floats: TypeAlias = NDArray[np.float64]
PKill: TypeAlias = Any
"""A number, a frozen `scipy.stats.beta`, a `Beta`, or a sequence of those with one for each shot."""

_MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Beta:
    """An uncertain P_kill: one unknown value, shared by every shot that is given this same object."""

    a: float
    b: float

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    def quadrature(self, shots: int) -> tuple[Floats, Floats]:
        """Values and weights that average any probability over `shots` rolls exactly.

        Such a probability is a polynomial of degree `shots` in P_kill, so Gauss–Jacobi quadrature makes no
        error. The weights come from the Christoffel sum, which keeps tiny ones to full relative precision;
        eigenvectors would not, and `scipy.special.roots_jacobi` overflows for a narrow beta.
        """
        a, b, size = self.a, self.b, shots // 2 + 1
        k = np.arange(1.0, size)
        s = 2 * k + a + b - 2
        centres = np.append(self.mean, (1 + (a - b) * (a + b - 2) / (s * (s + 2))) / 2)
        ratio = np.append(1.0, (k[1:] + a + b - 2) / (s[1:] - 1))
        links = np.sqrt(k * (k + a - 1) * (k + b - 1) * ratio / (s * s * (s + 1)))
        values = np.linalg.eigvalsh(np.diag(centres) + np.diag(links, -1))
        before, now, total = np.zeros(size), np.ones(size), np.ones(size)
        with np.errstate(over="ignore", invalid="ignore"):  # these weights are too small for a float
            for centre, link, last in zip(centres, links, np.append(0.0, links), strict=False):
                before, now = now, ((values - centre) * now - last * before) / link
                total += now * now
        weights = np.nan_to_num(1 / total)
        return np.clip(values, 0, 1), weights / weights.sum()


Shot: TypeAlias = float | Beta


def p_kill_between(low: float, high: float) -> Beta:
    """An uncertain P_kill that lies between `low` and `high` nine times in ten (5% below, 5% above).

    >>> round(p_kill_between(0.4, 0.6).mean, 6)
    0.5
    """
    low, high = checks.probability("low", low), checks.probability("high", high)
    if not 0.001 <= low <= high - 0.000999 <= 0.998002:
        raise HotwashError(
            "A range of P_kill must lie within 0.1% to 99.9%, with its low end at least 0.1% under its "
            f"high end, not {low * 100:g}% to {high * 100:g}%"
        )
    from scipy.optimize import brentq
    from scipy.special import betainc, btdtrib

    def beyond_high(log_a: float) -> float:
        return float(betainc(exp(log_a), btdtrib(exp(log_a), 0.05, low), high) - 0.95)

    a = exp(brentq(beyond_high, -2.0, 16.0, xtol=1e-13))
    return Beta(a, float(btdtrib(a, 0.05, low)))


def per_shot(p_kill: PKill, shots: int) -> list[Shot]:
    """Check a user's `p_kill`, and give one entry for each shot."""
    betas: dict[int, Beta] = {}

    def entry(value: Any) -> Shot:
        if isinstance(value, Beta):
            return value
        if hasattr(value, "dist"):
            return betas.get(id(value)) or betas.setdefault(id(value), _from_scipy(value))
        return checks.probability("p_kill", value)

    if isinstance(p_kill, np.ndarray):
        p_kill = p_kill.tolist()
    if not isinstance(p_kill, Iterable) or isinstance(p_kill, str | bytes | Mapping | Set):
        return [entry(p_kill)] * shots
    listed = list(p_kill)
    if len(listed) != shots:
        raise HotwashError(f"p_kill must be one value, or one for each of {shots} shots, not {len(listed)}")
    return [entry(value) for value in listed]


def _from_scipy(frozen: Any) -> Beta:
    shape = dict(zip("ab", frozen.args, strict=False)) | frozen.kwds
    if not (
        frozen.dist.name == "beta" and np.array_equal(frozen.support(), (0, 1)) and np.isfinite(shape["a"] + shape["b"])
    ):
        raise HotwashError("An uncertain p_kill must be scipy.stats.beta(a, b), with finite a and b above 0")
    return Beta(float(shape["a"]), float(shape["b"]))


def means(shots: Sequence[Shot]) -> Floats:
    return np.array([shot.mean if isinstance(shot, Beta) else shot for shot in shots], dtype=float)


def shared(shots: Sequence[Shot]) -> dict[Beta, list[int]]:
    """The shots that share each unknown value. One that serves a single shot acts as its mean."""
    places: dict[Beta, list[int]] = {}
    for place, shot in enumerate(shots):
        if isinstance(shot, Beta):
            places.setdefault(shot, []).append(place)
    return {beta: where for beta, where in places.items() if len(where) > 1}


def cases(shots: Sequence[Shot]) -> tuple[Floats, Floats]:
    """Turn uncertain shots into an exact mixture of known ones: P_kill by [shot, case], and the weights."""
    groups = shared(shots)
    if prod(len(where) // 2 + 1 for where in groups.values()) * len(shots) > _MOST_CELLS:
        raise HotwashError("Too many shots have an uncertain p_kill: use fewer shots or fewer such weapons")
    p, weights = means(shots)[:, None], np.ones(1)
    for beta, where in groups.items():
        values, shares = beta.quadrature(len(where))
        p = np.repeat(p, len(values), axis=1)
        p[where] = np.tile(values, len(weights))
        weights = np.outer(weights, shares).ravel()
    return p, weights

"""Does a system match its reference, to within an acceptable range?"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite, sqrt
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from hotwash.dice.checks import is_number
from hotwash.errors import HotwashError
from hotwash.studies.agreement import Estimate

Interval: TypeAlias = tuple[float, float]
Verdict: TypeAlias = Literal["valid", "invalid", "inconclusive"]
ALPHA = 0.05
MOST_MEASURES = 50


@dataclass(frozen=True)
class Measure:
    """One measure's differences, system minus reference. Intervals are at 95%, except `equivalence`."""

    measure: str
    verdict: Verdict
    acceptable: Interval | None
    mean_difference: float
    sd: float
    t: float
    p: float
    interval: Interval
    equivalence: Interval
    """The 90% interval, which must lie inside the range."""
    p_equivalence: float | None
    """The larger p of the two one-sided tests."""
    bonferroni: Interval
    simultaneous: Interval
    """From Hotelling's T²."""
    limits_of_agreement: Interval
    """Where about 95% of single cases fall."""


@dataclass(frozen=True)
class Validation:
    verdict: Verdict
    cases: int
    t2: float
    f: float
    p: float
    """Of T², against no difference on any measure."""
    measures: tuple[Measure, ...]


def acceptable(name: str, given: float | Interval) -> Interval:
    """A range, from its two ends or from a margin each side of zero."""
    ends = tuple(given) if isinstance(given, tuple | list) else (-given, given) if is_number(given) else ()
    if len(ends) != 2 or not all(is_number(end) and isfinite(end) for end in ends) or ends[0] >= ends[1]:
        raise HotwashError(f"{name} must be a number above 0, or a low end and a higher one, not {given!r}")
    return float(ends[0]), float(ends[1])


def judge_differences(differences: pd.DataFrame, ranges: Mapping[str, float | Interval] = {}) -> Validation:
    """Is the mean of system minus reference inside its acceptable range, on every measure?

    `differences` has a row a case and a column a measure. Cases are independent, and their means about normal.
    The tests are those of O'Keefe, Balci and Smith (1986); the verdict is by two one-sided tests.

    >>> judge_differences(pd.DataFrame({"kills": [0.1, -0.2, 0.0, 0.2, -0.1]}), {"kills": 0.5}).verdict
    'valid'
    """
    names, (n, k) = list(map(str, differences.columns)), differences.shape
    if unknown := [name for name in ranges if name not in names]:
        raise HotwashError(f'There is a range for "{unknown[0]}", which is no measure. Choose from: {", ".join(names)}')
    if not 1 <= k <= MOST_MEASURES:
        raise HotwashError(f"There must be 1 to {MOST_MEASURES} measures, not {k:,}")
    if n <= k:
        raise HotwashError(f"Too few cases: it takes at least {k + 1}, one more than the measures, and there are {n}")
    table = np.asarray(pd.to_numeric(differences.to_numpy().ravel(), errors="coerce"), dtype=float).reshape(n, k)
    if not np.isfinite(table).all():
        raise HotwashError("differences must all be finite numbers, with no gaps")
    means, sds = table.mean(axis=0), table.std(axis=0, ddof=1)
    for name, mean, sd in zip(names, means, sds, strict=True):
        if sd <= 1e-12 * abs(mean):
            raise HotwashError(f'The difference on "{name}" is constant, at {mean:g}, so it has no spread to test with')
    _, sizes, directions = np.linalg.svd((table - means) / (sds * sqrt(n - 1)), full_matrices=False)
    if sizes[-1] < 1e-6:
        tied = ", ".join(f'"{name}"' for name, part in zip(names, directions[-1], strict=True) if abs(part) > 1e-4)
        raise HotwashError(f"The covariance is singular: the differences on {tied} follow from each other. Drop one")
    t2 = float(n * ((directions @ (means / sds) / sizes) ** 2).sum())
    f = t2 * (n - k) / (k * (n - 1))
    ends = {name: acceptable(f'The range for "{name}"', given) for name, given in ranges.items()}
    measures = tuple(
        _measure(name, mean, sd, n, k, ends.get(name))
        for name, mean, sd in zip(names, means.tolist(), sds.tolist(), strict=True)
    )
    found = {measure.verdict for measure in measures}
    verdict: Verdict = "invalid" if "invalid" in found else "valid" if found == {"valid"} else "inconclusive"
    return Validation(verdict, n, t2, f, float(special.fdtrc(k, n - k, f)), measures)


def critical(cases: int, tail: float) -> float:
    """Student's t with this much above it."""
    return -float(special.stdtrit(cases - 1, tail))


def mean_of(values: ArrayLike) -> Estimate:
    """A mean, with its t interval if the values differ."""
    each = np.asarray(values, dtype=float)
    mean = float(each.mean())
    if np.ptp(each) <= 1e-12 * abs(mean):
        return Estimate(mean, None, None)
    reach = critical(len(each), ALPHA / 2) * float(each.std(ddof=1)) / sqrt(len(each))
    return Estimate(mean, mean - reach, mean + reach)


def _measure(name: str, mean: float, sd: float, n: int, k: int, ends: Interval | None) -> Measure:
    error = sd / sqrt(n)

    def within(errors: float) -> Interval:
        return mean - errors * error, mean + errors * error

    def above(t: float) -> float:
        return float(special.stdtr(n - 1, -t))

    narrow, wide = within(critical(n, ALPHA)), within(critical(n, ALPHA / (2 * k)))
    verdict: Verdict = "inconclusive"
    if ends and ends[0] < narrow[0] and narrow[1] < ends[1]:
        verdict = "valid"
    elif ends and (wide[1] < ends[0] or wide[0] > ends[1]):
        verdict = "invalid"
    return Measure(
        name,
        verdict,
        ends,
        mean,
        sd,
        t=mean / error,
        p=2 * above(abs(mean) / error),
        interval=within(critical(n, ALPHA / 2)),
        equivalence=narrow,
        p_equivalence=above(min(mean - ends[0], ends[1] - mean) / error) if ends else None,
        bonferroni=wide,
        simultaneous=within(sqrt(k * (n - 1) / (n - k) * special.fdtri(k, n - k, 1 - ALPHA))),
        limits_of_agreement=(mean - 1.96 * sd, mean + 1.96 * sd),
    )

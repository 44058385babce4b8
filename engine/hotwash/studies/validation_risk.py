"""The builder's and the user's risk in a validation, and the cases that it takes to settle one."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from math import inf, isfinite, sqrt

import numpy as np
from scipy import special

from hotwash.dice import checks
from hotwash.errors import HotwashError
from hotwash.studies.validation import ALPHA, MOST_MEASURES, Interval, Validation, acceptable, critical

POWER = 0.8
MOST_CASES = 100_000
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(96)


@dataclass(frozen=True)
class Chances:
    """Inside the range, 1 − `valid` is the builder's risk. Outside it, `valid` is the user's."""

    valid: float
    invalid: float
    zero_in_interval: float
    """That the paired t test finds no difference, which is how the paper accepts a system."""


def validation_risk(cases: int, difference: float, sd: float, margin: float | Interval, measures: int = 1) -> Chances:
    """How likely is each verdict on one of `measures` measures, if this is its true mean difference?

    Differences are independent and normal. The chances are integrated over the sample's standard deviation.

    >>> round(validation_risk(30, 0, 1, 0.5).valid, 4), round(validation_risk(10, 0.5, 1, 0.5).zero_in_interval, 4)
    (0.6965, 0.7068)
    """
    n, k = checks.whole("cases", cases, MOST_CASES, 2), checks.whole("measures", measures, MOST_MEASURES, 1)
    if not (checks.is_number(difference) and isfinite(difference)):
        raise HotwashError(f"difference must be a finite number, not {difference!r}")
    if not (checks.is_number(sd) and 0 < sd < inf):
        raise HotwashError(f"sd must be a number above 0, not {sd!r}")
    low, high, zero = ((end - difference) * sqrt(n) / sd for end in (*acceptable("margin", margin), 0))
    narrow, plain, wide = (critical(n, tail) for tail in (ALPHA, ALPHA / 2, ALPHA / (2 * k)))
    return Chances(_between(n, low, high, -narrow), 1 - _between(n, low, high, wide), _between(n, zero, zero, plain))


@lru_cache(maxsize=256)
def _likely_sds(n: int) -> list[float]:
    """The ends of the range outside which a sample's standard deviation, over the true one, all but never falls."""
    half = (n - 1) / 2
    return [sqrt(special.gammaincinv(half, tail) / half) for tail in (1e-13, 1 - 1e-13)]


def _between(n: int, low: float, high: float, t: float) -> float:
    """The chance that a standard normal is above low − t·s and below high + t·s, where s² is χ²/(n − 1)."""
    half, (least, most) = (n - 1) / 2, _likely_sds(n)
    most = min(most, (low - high) / (2 * t)) if t < 0 else most
    if most <= least:
        return 0.0
    s = least + (most - least) * (_NODES + 1) / 2
    density = np.exp(half * np.log(half * s**2) - half * s**2 - special.gammaln(half)) * 2 / s
    inside = special.ndtr(high + t * s) - special.ndtr(low - t * s)
    return min(max(float(_WEIGHTS @ (density * inside)) * (most - least) / 2, 0.0), 1.0)


def cases_needed(found: Validation) -> int | None:
    """How many cases in all give at least an 80% chance of a verdict, if the means and spreads seen are true?

    None if a range that it takes is missing, or if 100,000 cases are too few.

    >>> import pandas as pd
    >>> from hotwash.studies.validation import judge_differences
    >>> cases_needed(judge_differences(pd.DataFrame({"kills": [-1, 0, 1]}), {"kills": 0.5}))
    36
    """
    k = len(found.measures)
    ranged = [(each.mean_difference, each.sd, each.acceptable) for each in found.measures if each.acceptable]

    def enough(cases: int) -> bool:
        chances = [validation_risk(cases, *each, k) for each in ranged]
        all_valid = sum(each.valid for each in chances) - (k - 1)  # a floor, however the measures are correlated
        return max([all_valid, *(each.invalid for each in chances)]) >= POWER

    needed = bisect_left(range(MOST_CASES + 1), True, lo=k + 1, key=enough)
    return needed if needed <= MOST_CASES else None

"""How well do raters agree? Each function takes a complete table: a row a case, a column a rater."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from hotwash.errors import HotwashError

Floats = NDArray[np.float64]
MOST_CATEGORIES = 30


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. It has no interval if the cases show no spread to make one from."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class FleissKappa(Estimate):
    z: float
    """Against no agreement beyond chance."""


def fleiss_kappa(ratings: ArrayLike) -> FleissKappa:
    """How far beyond chance do several raters put cases in the same category?

    Cases are independent, and categories have no order (Fleiss, 1971). The interval is a jackknife over cases.

    >>> round(fleiss_kappa([["go", "go"], ["no", "no"], ["go", "no"], ["no", "go"], ["no", "no"]]).value, 4)
    0.1667
    """
    codes, categories = _coded(ratings)
    cases, raters = codes.shape
    counts = _counts(codes, len(categories))
    agreeing = (counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1))
    found = _jackknife(
        np.column_stack([agreeing, counts / raters]), lambda m: _beyond(m[:, 0], (m[:, 1:] ** 2).sum(axis=1))
    )
    p = counts.mean(axis=0) / raters
    pq = p * (1 - p)
    variance = 2 * (1 - pq @ (1 - 2 * p) / pq.sum() ** 2) / (cases * raters * (raters - 1))
    return FleissKappa(found.value, found.low, found.high, float(found.value / np.sqrt(variance)))


def cohen_kappa(ratings: ArrayLike, weights: Literal["linear", "quadratic"] | None = None) -> Estimate:
    """How far beyond chance do two raters agree?

    With `weights`, ratings are numbers, and a near miss earns credit by its distance (Cohen, 1960 and 1968).
    The interval is a jackknife over cases, which are independent.

    >>> round(cohen_kappa([[1, 1]] * 20 + [[1, 0]] * 5 + [[0, 1]] * 10 + [[0, 0]] * 15).value, 4)
    0.4
    """
    if weights not in (None, "linear", "quadratic"):
        raise HotwashError(f'weights must be None, "linear" or "quadratic", not {weights!r}')
    codes, categories = _coded(_numbers(ratings) if weights else ratings)
    if codes.shape[1] != 2:
        raise HotwashError(f"Cohen's kappa needs exactly 2 raters, not {codes.shape[1]}")
    size = len(categories)
    credit = same = np.eye(size)
    if weights:
        distance = np.abs(np.subtract.outer(categories, categories)) / np.ptp(categories)
        credit = 1 - distance ** (1 if weights == "linear" else 2)
    first, second = codes.T
    return _jackknife(
        np.column_stack([credit[first, second], same[first], same[second]]),
        lambda m: _beyond(m[:, 0], (m[:, 1 : size + 1] @ credit * m[:, size + 1 :]).sum(axis=1)),
    )


def williams_index(ratings: ArrayLike, system: int = 0) -> Estimate:
    """Does the rater in column `system` agree with the others as often as they do with each other? 1 is as often.

    To agree is to give the same rating (Williams, 1976). The interval is a jackknife over independent cases.

    >>> williams_index([[1, 1, 1], [1, 2, 2], [2, 2, 2], [2, 2, 2]]).value
    0.75
    """
    codes, categories = _coded(ratings)
    if (experts := codes.shape[1] - 1) < 2:
        raise HotwashError(f"Williams' index needs the system and at least 2 experts, not {experts}")
    if system not in range(experts + 1):
        raise HotwashError(f"system must be a column from 0 to {experts}, not {system!r}")
    counts = _counts(np.delete(codes, system, axis=1), len(categories))
    among = (counts * (counts - 1)).sum(axis=1) / (experts * (experts - 1))
    if not among.any():
        raise HotwashError("No two experts ever agree, so there is no agreement to set the system's against")
    with_system = counts[np.arange(len(codes)), codes[:, system]] / experts
    return _jackknife(np.column_stack([with_system, among]), lambda m: m[:, 0] / m[:, 1], 0, np.inf)


def intraclass(ratings: ArrayLike) -> dict[str, Estimate]:
    """What share of the spread in numeric ratings lies between the cases?

    The forms of Shrout and Fleiss (1979), which assume normal effects: `ICC1` is one-way, `ICC2` two-way absolute
    agreement, and `ICC3` two-way consistency. `ICC1k`, `ICC2k` and `ICC3k` are for the mean of all the raters.
    A form that these ratings leave undefined is left out.

    >>> table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    >>> round(intraclass(table)["ICC2"].value, 2)
    0.29
    """
    table = _numbers(ratings)
    table = (table - table.mean()) / np.ptp(table)
    n, k = table.shape
    rows, columns = table.mean(axis=1, keepdims=True), table.mean(axis=0)
    cases, raters = k * rows.var(ddof=1), n * columns.var(ddof=1)
    within = ((table - rows) ** 2).sum() / (n * (k - 1))
    error = ((table - rows - columns) ** 2).sum() / ((n - 1) * (k - 1))
    if cases < 1e-20:
        raise HotwashError("Every case has the same mean rating, so there is no spread between cases to agree on")

    def form(noise: float, freedom: float, offset: float = 0) -> Floats:
        """The value and the ends of its interval."""
        f = np.array([1, special.fdtri(n - 1, freedom, 0.975), special.fdtri(n - 1, freedom, 0.025)])
        return np.array((cases - f * noise) / (cases + f * ((k - 1) * noise + offset)))

    with np.errstate(all="ignore"):
        offset = k * (raters - error) / n
        absolute = (cases - error) / (cases + (k - 1) * error + offset)
        a, b = k * absolute * raters, (n * (1 + (k - 1) * absolute) - k * absolute) * error
        satterthwaite = (a + b) ** 2 / (a**2 / (k - 1) + b**2 / ((n - 1) * (k - 1)))
        forms = {
            "ICC1": form(within, n * (k - 1)),
            "ICC2": np.append(absolute, form(error, satterthwaite, offset)[1:]),
            "ICC3": form(error, (n - 1) * (k - 1)),
        }
        forms |= {f"{name}k": k * r / np.maximum(1 + (k - 1) * r, 0) for name, r in forms.items()}
    return {name: _estimate(*each) for name, each in forms.items() if np.isfinite(each[0])}


def _estimate(value: float, low: float, high: float) -> Estimate:
    if np.isfinite([low, high]).all() and high - low > 1e-9 and low <= value <= high:
        return Estimate(float(value), float(low), float(high))
    return Estimate(float(value), None, None)


def _beyond(observed: Floats, chance: Floats) -> Floats:
    return (observed - chance) / np.where(chance < 1 - 1e-12, 1 - chance, np.nan)


def _jackknife(parts: Floats, statistic: Callable[[Floats], Floats], least: float = -1, most: float = 1) -> Estimate:
    """`statistic` takes rows that are means of `parts`, which has a row a case."""
    n, total = len(parts), parts.sum(axis=0, keepdims=True)
    value = statistic(total / n)[0]
    with np.errstate(all="ignore"):
        reach = special.stdtrit(n - 1, 0.975) * np.sqrt((n - 1) * statistic((total - parts) / (n - 1)).var())
    return _estimate(value, *np.clip([value - reach, value + reach], least, most))


def _table(ratings: ArrayLike) -> NDArray[Any]:
    table = np.asarray(ratings, dtype=None if isinstance(ratings, np.ndarray) else object)
    if table.ndim != 2 or min(table.shape) < 2:
        raise HotwashError(f"ratings must be a table of at least 2 cases by 2 raters, not of shape {table.shape}")
    if pd.isna(table).any():
        raise HotwashError("ratings must have no gaps. Keep the cases that every rater rated")
    if (table == table[0, 0]).all():
        raise HotwashError("Every rating is the same, so agreement cannot be told from chance")
    return table


def _numbers(ratings: ArrayLike) -> Floats:
    table = _table(ratings)
    numbers = np.asarray(pd.to_numeric(table.ravel(), errors="coerce"), dtype=float)
    if len(bad := table.ravel()[~np.isfinite(numbers)]):
        raise HotwashError(f'ratings must be finite numbers, not "{bad[0]}"')
    return _table(numbers.reshape(table.shape))


def _coded(ratings: ArrayLike) -> tuple[NDArray[np.intp], NDArray[Any]]:
    table = _table(ratings)
    codes, categories = pd.factorize(table.ravel())
    if len(categories) > MOST_CATEGORIES:
        raise HotwashError(
            f"There are {len(categories):,} different ratings, over the {MOST_CATEGORIES} for categories"
        )
    return codes.reshape(table.shape), categories


def _counts(codes: NDArray[np.intp], categories: int) -> NDArray[np.intp]:
    return np.column_stack([(codes == each).sum(axis=1) for each in range(categories)])

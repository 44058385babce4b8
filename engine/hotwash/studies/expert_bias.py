"""Does an expert guess high or low, and too surely or too vaguely?"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from hotwash.dice.p_kill import Floats
from hotwash.errors import HotwashError
from hotwash.studies.expert_likelihood import NARROWEST, Ranges

FEWEST = 5
"""Calibration questions that a bias needs."""


@dataclass(frozen=True)
class Footprint:
    shifts: Floats
    spreads: Floats
    likelihood: Floats
    """By [spread, shift], as a share of the greatest."""


@dataclass(frozen=True, eq=False)
class Bias:
    """Intervals are 90%, by jackknife."""

    shift: float
    """Above 0, the guesses are too high: by this share, or by this many stated σ if `in_sigma`."""
    shift_interval: tuple[float, float]
    spread: float
    """The stated width over the right width. Below 1 is overconfident."""
    spread_interval: tuple[float, float]
    _ranges: Ranges = field(repr=False)
    _fits: Floats = field(repr=False)
    """`move` and `narrow` without each question in turn, and last with them all."""

    @property
    def in_sigma(self) -> bool:
        return self._ranges.in_sigma

    @property
    def leans(self) -> int:
        """1 if shown to guess high, −1 if low, and otherwise 0."""
        return (self.shift_interval[0] > 0) - (self.shift_interval[1] < 0)

    @property
    def width(self) -> int:
        """1 if shown to be vague, −1 if overconfident, and otherwise 0."""
        return (self.spread_interval[0] > 1) - (self.spread_interval[1] < 1)

    @cached_property
    def footprint(self) -> Footprint:
        """The likelihood on a grid round its peak."""
        best = self._fits[:, -1]
        curvature = self._ranges.terms(best[:1], best[1:])[3:].sum(axis=-1)
        reach = np.minimum(4.5 / np.sqrt(curvature), [np.inf if self.in_sigma else 4, 4])
        moves, narrows = np.linspace(best - reach, best + reach, 41).T
        logs = np.array([self._ranges.terms(moves[:, None], np.array([each]))[0].sum(axis=-1) for each in narrows])
        return Footprint(moves if self.in_sigma else np.expm1(moves), np.exp(narrows), np.exp(logs - logs.max()))


def _changes_sign(ranges: Ranges, used: NDArray[np.bool_]) -> NDArray[np.bool_]:
    values, linear = np.array([ranges.low + ranges.high, ranges.actual]), used & (ranges.scales == "linear")
    return np.asarray((linear & (values < 0).any(axis=0)).any(axis=1) & (linear & (values > 0).any(axis=0)).any(axis=1))


def _leaving_out(count: int) -> NDArray[np.bool_]:
    return ~np.eye(count + 1, count, dtype=bool)


def fit_bias(low: Floats, high: Floats, actual: Floats, scales: NDArray[np.str_]) -> Bias:
    """From one expert's calibration questions, all `unbounded`."""
    if (count := len(actual)) < FEWEST:
        raise HotwashError(f"A bias needs {FEWEST} questions with an actual, and there are {count}")
    ranges, used = Ranges(low, high, actual, scales, False), _leaving_out(count)
    ranges = replace(ranges, in_sigma=bool(_changes_sign(ranges, used)[-1]))
    fits = ranges.likeliest(used)
    best, others = fits[:, -1], fits[:, :-1]
    if best[1] > NARROWEST - 1:
        raise HotwashError("The actuals follow the ranges exactly, which leaves no scatter to judge the spread by")
    if abs(best[0]) > 30 and not ranges.in_sigma:
        raise HotwashError("The actuals or the ranges are all at zero, so the shift has no size")
    centre = best - [0, (count - 1) * (others[1].mean() - best[1])]  # the likeliest spread runs high
    reach = stdtrit(count - 1, 0.95) * np.sqrt((count - 1) * others.var(axis=1))
    moves, narrows = np.array([best, np.minimum(centre - reach, best), np.maximum(centre + reach, best)]).T
    shifts = (moves if ranges.in_sigma else np.expm1(moves.clip(-50, 50))).tolist()
    spreads = np.exp(narrows).tolist()
    return Bias(shifts[0], (shifts[1], shifts[2]), spreads[0], (spreads[1], spreads[2]), ranges, fits)


def corrected(bias: Bias, low: Floats, high: Floats, actual: Floats, scales: NDArray[np.str_]) -> Floats:
    """The ends of all the expert's ranges, corrected. No question's own actual has any part in its correction."""
    fitted, known = bias._ranges, ~np.isnan(actual)
    used, row = _leaving_out(len(fitted.actual)), np.where(known, known.cumsum() - 1, -1)
    ends = Ranges(low, high, actual, scales, bias.in_sigma).corrected(*bias._fits[:, row])
    if (other := _changes_sign(fitted, used)[row] != bias.in_sigma).any():  # it alone changed the sign
        fits = replace(fitted, in_sigma=False).likeliest(used[row[other]])
        ends[:, other] = Ranges(low[other], high[other], actual[other], scales[other], False).corrected(*fits)
    return ends

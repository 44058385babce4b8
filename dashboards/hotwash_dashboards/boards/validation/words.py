"""A measure's numbers in words. Its units are the user's, so the digits shown follow its spread."""

from math import floor, log10

from hotwash.studies.agreement import Estimate
from hotwash.studies.validation import Interval
from hotwash_dashboards.wording import decimal, signed


def places(sd: float) -> int:
    return max(2 - floor(log10(2 * sd)), 0)


def given(value: float) -> str:
    return f"{value:.12g}".replace("-", "−")


def range_of(ends: Interval | None) -> str:
    if not ends:
        return "not set"
    return f"±{given(ends[1])}" if ends[0] == -ends[1] else f"{given(ends[0])} to {given(ends[1])}"


def span(low: float | None, high: float | None, digits: int = 2, *, sign: bool = False) -> str:
    if low is None or high is None:
        return "not estimable"
    return " to ".join((signed if sign else decimal)(end, digits) for end in (low, high))


def estimated(found: Estimate, digits: int = 2, *, sign: bool = False) -> str:
    value = (signed if sign else decimal)(found.value, digits)
    return f"{value} (95% interval {span(found.low, found.high, digits, sign=sign)})"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {decimal(p, 3)}"

"""An everyday equal for a probability, in coins or dice."""

from math import log

from hotwash_dashboards.wording import one_in

_THROWS = {
    "rolling anything but a six": 5 / 6,
    "rolling 3 or more on a die": 2 / 3,
    "a coin landing heads": 1 / 2,
    "rolling 8 or more on two dice": 15 / 36,
    "rolling a five or a six": 1 / 3,
    "rolling a six": 1 / 6,
    "rolling exactly 9 on two dice": 1 / 9,
    "rolling 11 or 12 on two dice": 1 / 12,
    "rolling exactly 11 on two dice": 1 / 18,
    "rolling a double six": 1 / 36,
    **{f"{count} heads in a row": 2.0**-count for count in range(2, 41)},
    **{f"{count} sixes in a row": 6.0**-count for count in range(3, 16)},
}


def everyday(p: float) -> tuple[str, str]:
    """The nearest throw, and how near it is."""
    throw = min(_THROWS, key=lambda throw: abs(log(_THROWS[throw] / p)))
    ratio = p / _THROWS[throw]
    nearness = "Likelier than" if p > 0.9 else "Rarer than" if ratio < 0.7 else "About as likely as"
    return (
        nearness,
        f"{throw} ({one_in(_THROWS[throw], '') if _THROWS[throw] <= 0.5 else f'{round(6 * _THROWS[throw])} in 6'})",
    )

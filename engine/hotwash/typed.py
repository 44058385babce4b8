"""Numbers and shots as people type them, read the same way in a log, a control and a command."""

import re
from decimal import Decimal

from hotwash.errors import HotwashError

LETTERS = {"K": "kill", "M": "miss", "N": "no-intercept", "W": "wasted", "U": "unknown"}

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,3})?")


def number(text: str) -> Decimal:
    """Read a number with a decimal point or a decimal comma."""
    if not _NUMBER.fullmatch(text.strip()):
        raise HotwashError("is not a number")
    return Decimal(text.strip().replace(",", "."))


def count(text: str) -> int:
    """Read a whole number, 0 or more."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
        raise HotwashError("could be thousands or decimals: write it with digits only")
    value = number(text)
    if value < 0 or value != value.to_integral_value():
        raise HotwashError("is not a whole number, 0 or more")
    if value > 10**15:
        raise HotwashError("is too large")
    return int(value)


def probability(text: str) -> float:
    """Read 0.6, 0,6, 60% or 60 as 0.6.

    A bare number between 1 and 2 is refused: it is more likely a slip than a percentage.
    """
    bare = text.strip().removesuffix("%")
    value = number(bare)
    if bare != text.strip() or value >= 2:
        value /= 100
    if not 0 <= value <= 1:
        raise HotwashError("is not a probability: write 0 to 1, or 0% to 100%")
    return abs(float(value))


def sequence(text: str) -> str:
    """A letter a shot, in capitals and without spaces."""
    letters = "".join(text.split()).upper()
    if odd := re.search(f"[^{''.join(LETTERS)}]|^$", letters):
        known = ", ".join(f"{letter} {name}" for letter, name in LETTERS.items())
        raise HotwashError(f"{f'has the letter {odd[0]}' if letters else 'is empty'}. Use a letter a shot: {known}")
    return letters

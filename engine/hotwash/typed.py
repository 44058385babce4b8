"""Numbers, names and shots as people type them, read the same way in a log, a control and a command."""

import re
from decimal import Decimal
from unicodedata import normalize

from hotwash.errors import HotwashError

LETTERS = {"K": "kill", "M": "miss", "N": "no-intercept", "W": "wasted", "U": "unknown"}

THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,\s])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,3})?")


def number(text: str) -> Decimal:
    """Read a number with a decimal point or a decimal comma, and any marks that can only be for thousands."""
    text = text.strip()
    if not _NUMBER.fullmatch(text):
        if not (grouped := _GROUPED.fullmatch(text)):
            raise HotwashError("is not a number")
        text = text.replace(grouped[1], "")
    return Decimal(text.replace(",", "."))


def count(text: str) -> int:
    """Read a whole number, 0 or more."""
    if THOUSANDS_OR_DECIMALS.fullmatch(text.strip()):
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


def as_seen(text: str) -> str:
    """Equal for texts that look the same, whatever their spaces and however their accents are stored."""
    return " ".join(normalize("NFC", text).split())


def name_key(text: str) -> str:
    """Equal for two spellings of one weapon, tactic or keyword: `as_seen`, in any letter case."""
    return as_seen(text).casefold()


def sequence(text: str) -> str:
    """A letter a shot, in capitals and without spaces."""
    letters = "".join(text.split()).upper()
    if odd := re.search(f"[^{''.join(LETTERS)}]|^$", letters):
        known = ", ".join(f"{letter} {name}" for letter, name in LETTERS.items())
        raise HotwashError(f"{f'has the letter {odd[0]}' if letters else 'is empty'}. Use a letter a shot: {known}")
    return letters

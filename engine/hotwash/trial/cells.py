"""What the cells of a shot log mean. Each reader takes one cell's text."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Literal, TypeVar

from hotwash import typed
from hotwash.errors import HotwashError

T = TypeVar("T")

OUTCOMES = ("kill", "miss", "no-intercept", "wasted", "unknown")
ROLLED = ("kill", "miss")
SideName = Literal["blue", "red"]
SIDES: tuple[SideName, ...] = ("blue", "red")


def optional(read: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: read(text) if text else None


def run(text: str) -> str:
    if not text:
        raise HotwashError("is empty. Every row needs its run")
    return text


def _one_of(words: tuple[str, ...], text: str) -> str:
    if text.casefold() not in words:
        raise HotwashError(f"is {'not known' if text else 'empty'}. Use one of: {', '.join(words)}")
    return text.casefold()


def outcome(text: str) -> str:
    return _one_of(OUTCOMES, text)


def side(text: str) -> str:
    return _one_of(SIDES, text)


def seconds(text: str) -> float:
    """Seconds, h:mm:ss or an ISO timestamp, as seconds."""
    if clock := re.fullmatch(r"(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)", text):
        return sum(float(typed.number(part)) * 60 ** (2 - at) for at, part in enumerate(clock.groups()))
    try:
        return float(typed.number(text))
    except HotwashError:
        pass
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise HotwashError("is not a time. Write seconds, h:mm:ss or 2027-01-31 14:05:00") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

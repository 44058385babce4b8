"""What the cells of a shot log mean. Each reader takes one cell's text."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from hotwash import typed
from hotwash.errors import HotwashError

T = TypeVar("T")

OUTCOMES = tuple(typed.LETTERS.values())
ROLLED = ("kill", "miss")
_WORDS = (
    dict.fromkeys(("kill", "killed", "hit", "splash", "k", "1", "1.0", "yes", "true"), "kill")
    | dict.fromkeys(("miss", "missed", "m", "0", "0.0", "no", "false"), "miss")
    | dict.fromkeys(("no intercept", "nointercept"), "no-intercept")
    | {"wasted": "wasted", "unknown": "unknown"}
)
COLUMNS: dict[str, tuple[str, ...]] = (
    {
        "run": ("run no", "run number", "run id", "run name"),
        "outcome": ("result", "shot result", "shot outcome"),
        "p_kill": ("pk", "probability of kill", "kill probability"),
        "time": ("time s", "timestamp"),
        "shots": ("shots fired",),
    }
    | dict.fromkeys(("side", "targets", "weapon", "shooter", "target", "tactic", "scenario", "crew", "mission"), ())
    | dict.fromkeys(("sequence", "kills", "rolls", "ordered", "arriving"), ())
)
"""The columns that Hotwash reads, each with its other headings."""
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


def word(text: str) -> str:
    """An outcome word without its case, and with one space for each gap, hyphen or underscore."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", text.strip().casefold())


def outcome(text: str, own: Mapping[str, str] | None = None) -> str:
    """`own` holds the trial's own words, each as `word` gives it."""
    if known := (own or {}).get(word(text)) or _WORDS.get(word(text)):
        return known
    cure = ", or list the word under [outcomes] in trial.toml" if text else ""
    raise HotwashError(f"is {'not known' if text else 'empty'}. Use one of: {', '.join(OUTCOMES)}{cure}")


def side(text: str) -> str:
    return _one_of(SIDES, text)


def flag(text: str) -> bool:
    return _one_of(("true", "false"), text) == "true"

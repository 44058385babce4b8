"""What the cells of a shot log mean. Each reader takes one cell's text."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar, get_args

from hotwash import typed
from hotwash.errors import HotwashError

T = TypeVar("T")

Outcome = Literal["kill", "miss", "no-intercept", "wasted", "unknown"]
OUTCOMES: tuple[str, ...] = get_args(Outcome)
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
COUNTED = ("outcome", "sequence", "shots", "kills", "rolls")
"""The columns that say what happened. One of their cells never serves two rows, which would count it twice."""
SideName = Literal["blue", "red"]
SIDES: tuple[SideName, ...] = ("blue", "red")


def optional(read: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: read(text) if text else None


def run(text: str) -> str:
    if not text:
        raise HotwashError("is empty. Every row needs its run")
    return text


def _one_of(words: tuple[str, ...], text: str) -> str:
    if word(text) not in words:
        raise _not_among(words, text)
    return word(text)


def _not_among(words: tuple[str, ...], text: str, cure: str = "") -> HotwashError:
    choices = f"Use one of: {', '.join(words)}"
    return HotwashError(f"is not known. {choices}{cure}" if text else f"is empty. {choices}")


def word(text: str) -> str:
    """A keyword without its case or a full stop, and with one space for each gap, hyphen or underscore."""
    return re.sub(r"(?<=\w)[ _-]+(?=\w)", " ", re.sub(r"(?<=[a-z])\.$", "", typed.name_key(text)))


def outcome(text: str, own: Mapping[str, str] | None = None) -> str:
    """`own` holds the trial's own words, each as `word` gives it."""
    if known := (own or {}).get(word(text)) or _WORDS.get(word(text)):
        return known
    raise _not_among(OUTCOMES, text, ", or list the word under [outcomes] in trial.toml")


def side(text: str) -> str:
    return _one_of(SIDES, text)


def flag(text: str) -> bool:
    return _one_of(("true", "false"), text) == "true"

"""A log's `time` column, as seconds that put its shots in order."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash import typed
from hotwash.dice.p_kill import Floats
from hotwash.errors import HotwashError
from hotwash.trial.cells import optional
from hotwash.trial.faults import Faults
from hotwash.trial.table import Table

DAY_PATTERN = r"[^\W_]{1,9}[/. -][^\W_]{1,9},?[/. -]\d{1,4}"
"""The date that starts a timestamp."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = re.compile(r"(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?:Z|\s*([AP])M)?")
_LOCAL = re.compile(rf"({DAY_PATTERN}),?\s+(\d\d?:\d\d)(:[\d.,]+)?(.*)")
_HOUR, _DAY, _YEAR = 3600, 86_400, 365 * 86_400


def in_seconds(table: Table, side: NDArray[np.intp]) -> Floats:
    """`side` numbers each row's run and side.

    A column that can be read two ways, as 01/02/2027 and 1,200 can, is refused only if their orders differ.
    """
    texts = table.cells["time"]
    ways, doubt = _ways(texts.cat.categories.tolist())
    found = table.parse("time", optional(ways[0]), float)
    for way in ways[1:]:
        other = replace(table, faults=Faults()).parse("time", optional(way), float)
        order = np.lexsort([found, side])
        if len(moved := order[order != np.lexsort([other, side])]):
            doubtful = moved[found[moved] != other[moved]]
            table.refuse("time", {texts.iloc[min(doubtful, default=moved[0])]: doubt})

    def in_side(rows: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.isin(side, side[rows])

    clock = np.array([":" in text for text in texts.cat.categories.tolist()], dtype=bool)[texts.cat.codes]
    dated, undated = found > _YEAR, found <= _YEAR
    table.faults.add_rows(
        pd.DataFrame({"file": table.file, "row": texts.index[undated & in_side(clock & dated)]}),
        lambda _: "column time: this has no date, unlike others in its run. Give a date to all or to none",
    )
    evening, small_hours = clock & (found >= 18 * _HOUR) & (found < _DAY), clock & (found < 6 * _HOUR)
    past_midnight = small_hours & in_side(evening) & ~in_side(undated & ~evening & ~small_hours)
    return np.asarray(found + _DAY * past_midnight)


def _ways(texts: Sequence[str]) -> tuple[list[Callable[[str], float]], str]:
    """The ways to read these cells that none of them rules out, and what to say if it matters which."""
    if dates := {local[1] for local in map(_LOCAL.fullmatch, texts) if local}:
        days = {first: tuple(_midnight(date, first) for date in dates) for first in (True, False)}
        fewest = min(each.count(None) for each in days.values())
        firsts = {each: first for first, each in reversed(days.items()) if each.count(None) == fewest}
        doubt = "could be day first or month first. Write dates as 2027-01-31"
        return [partial(seconds, day_first=first) for first in firsts.values()], doubt
    doubtful = {text for text in texts if typed.THOUSANDS_OR_DECIMALS.fullmatch(text)}
    if not doubtful:
        return [seconds], ""
    points = {mark[1] for text in texts if text not in doubtful and (mark := re.search(r"([.,])\d*$", text))}
    marks = [""] if len(points) == 2 else list({".", ","} - points) if points else ["", ","]
    doubt = "could be thousands or decimals. Write seconds with no thousands mark, and with a decimal point"
    return [partial(seconds, thousands=mark) for mark in marks], doubt


def seconds(text: str, day_first: bool = True, thousands: str = "") -> float:
    """Seconds, h:mm:ss or a timestamp, as seconds. `thousands` is the mark that makes 1,200 or 1.200 over 1000."""
    if clock := _CLOCK.fullmatch(text.upper()):
        hours = int(clock[1]) % 12 + 12 * (clock[4] == "P") if clock[4] else int(clock[1])
        return hours * _HOUR + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    if ":" not in text:
        with suppress(HotwashError):
            grouped = typed.THOUSANDS_OR_DECIMALS.fullmatch(text)
            return float(typed.number(text.replace(thousands, "") if grouped else text))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if (local := _LOCAL.fullmatch(text)) and (midnight := _midnight(local[1], day_first)) is not None:
        return midnight + seconds(local[2] + (local[3] or ":00") + local[4])
    raise HotwashError("is not a time. Write seconds, h:mm:ss or 2027-01-31 14:05:00")


@lru_cache(maxsize=256)
def _midnight(date: str, day_first: bool) -> float | None:
    """When a day such as 31/01/27, 2027.01.31, 31-Jan-27 or January 31, 2027 starts. None if there is no such day."""
    first, second, last = re.findall(r"\w+", date.casefold())
    if first.isdecimal() and len(first) == 4:
        year, month, day = first, second, last
    elif second.isalpha() or (day_first and not first.isalpha()):
        year, month, day = last, second, first
    else:
        year, month, day = last, first, second
    try:
        number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
        return datetime(int(year) + 2000 * (int(year) < 100), number, int(day), tzinfo=UTC).timestamp()
    except ValueError:
        return None

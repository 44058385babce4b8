"""A log's `time` column, as seconds that put its shots in order."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import numpy as np
from numpy.typing import NDArray

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.trial.cells import optional
from hotwash.trial.faults import Faults
from hotwash.trial.table import Table

_CLOCK = re.compile(r"(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?:Z|\s*([AP])M)?")
_LOCAL = re.compile(r"(\d{4}|\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d?),? (\d\d?:\d\d)(:[\d.,]+)?(.*)")


def in_seconds(table: Table) -> NDArray[np.float64]:
    """Dates such as 01/02/2027 are read both ways, and refused only if that changes the order within a run."""
    if not any(map(_LOCAL.fullmatch, table.cells["time"].cat.categories.str.replace(r"^\d{4}.*", "", regex=True))):
        return table.parse("time", optional(seconds), float)
    reads = [optional(partial(seconds, day_first=first)) for first in (True, False)]
    both = [Table(table.file, table.cells, Faults()).parse("time", read, float) for read in reads]
    unread = [np.isnan(each).sum() for each in both]
    runs = table.cells["run"].cat.codes.to_numpy()
    differs = np.flatnonzero(np.lexsort([both[0], runs]) != np.lexsort([both[1], runs]))
    if unread[0] == unread[1] and len(differs):
        text = table.cells["time"].iloc[np.lexsort([both[0], runs])[differs[0]]]
        table.refuse("time", {text: "could be day first or month first. Write dates as 2027-01-31"})
    return table.parse("time", reads[np.argmin(unread)], float)


def seconds(text: str, day_first: bool = True) -> float:
    """Seconds, h:mm:ss or a timestamp, as seconds."""
    if clock := _CLOCK.fullmatch(text.upper()):
        hours = int(clock[1]) % 12 + 12 * (clock[4] == "P") if clock[4] else int(clock[1])
        return hours * 3600 + int(clock[2]) * 60 + float(typed.number(clock[3]))
    with suppress(HotwashError):
        return float(typed.number(text))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if local := _LOCAL.fullmatch(text):
        places = (1, 2, 3) if len(local[1]) == 4 else (3, 2, 1) if day_first else (3, 1, 2)
        year, month, day = (int(local[place]) for place in places)
        with suppress(ValueError):
            midnight = datetime(year + 2000 * (year < 100), month, day, tzinfo=UTC)
            return midnight.timestamp() + seconds(local[4] + (local[5] or ":00") + local[6])
    raise HotwashError("is not a time. Write seconds, h:mm:ss or 2027-01-31 14:05:00")

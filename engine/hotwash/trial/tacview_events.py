"""The launches, hits and destructions in Tacview's XML flight log."""

import io
import math
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from hotwash.errors import HotwashError
from hotwash.trial.faults import quoted
from hotwash.trial.source import Source

FIRED, HIT, DESTROYED = "HasFired", "HasBeenHitBy", "HasBeenDestroyed"

_CURE = "Open the recording in Tacview, choose File > Export Flight Log, and save it as XML"


@dataclass(frozen=True, slots=True)
class Thing:
    id: str
    type: str
    name: str
    pilot: str
    coalition: str
    parent: str
    """The ID of whatever fired it."""

    @property
    def label(self) -> str:
        return self.pilot or f"{self.name or 'Object'} #{self.id}"


@dataclass(frozen=True, slots=True, eq=False)
class Event:
    time: float
    action: str
    primary: Thing
    secondary: Thing | None
    parent: Thing | None
    occurrences: str
    """Tacview can fold a burst into one event."""


def read_events(source: Source) -> list[Event]:
    """In order of time, and of the file where times tie."""
    name = source.name
    if re.search(r"\.acmi(\.|$)", name, re.I) or b"FileType=text/acmi" in source.data[:30]:
        raise HotwashError(f"{name} is an ACMI recording, which does not list hits. {_CURE}")
    if name.lower().endswith(".csv") or re.match(rb"[^<\n]*Time[^<\n]*[,;]", source.data[:200]):
        raise HotwashError(f"{name} is CSV, and Tacview's CSV export cannot be imported. {_CURE}")
    events, number = [], 0
    try:
        parts = iterparse(io.BytesIO(source.data), ("start", "end"))
        if next(parts)[1].tag != "TacviewDebriefing":
            raise HotwashError(f"{name} is XML, but not a Tacview flight log. {_CURE}")
        for edge, element in parts:
            if (edge, element.tag) == ("end", "Event"):
                number += 1
                if _text(element, "Action") in (FIRED, HIT, DESTROYED, ""):
                    events.append(_event(element, f"{name}, event {number}"))
                element.clear()
    except HotwashError:
        raise
    except DefusedXmlException:
        raise HotwashError(f"{name} has an XML entity declaration, which is refused. {_CURE}") from None
    except (ParseError, LookupError, ValueError) as error:
        raise HotwashError(f"{name} is damaged, or is not XML ({error}). {_CURE}") from None
    return sorted(events, key=lambda event: event.time)


def _text(element: Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def _event(element: Element, where: str) -> Event:
    action, when = _text(element, "Action"), _text(element, "Time")
    primary, secondary, parent = (_thing(element, f"{role}Object") for role in ("Primary", "Secondary", "Parent"))
    if not action:
        raise HotwashError(f"{where} has no Action. {_CURE}")
    if primary is None or (action == FIRED and secondary is None):
        raise HotwashError(f"{where} has no {'Secondary' if primary else 'Primary'}Object with an ID. {_CURE}")
    try:
        time = float(when)
    except ValueError:
        time = math.nan
    if not math.isfinite(time):
        raise HotwashError(f"{where}: Time {quoted(when)} is not a number of seconds. {_CURE}")
    return Event(time, action, primary, secondary, parent, _text(element, "Occurrences") or "1")


def _thing(event: Element, tag: str) -> Thing | None:
    if (found := event.find(tag)) is None or not found.get("ID"):
        return None
    return Thing(found.attrib["ID"], *(_text(found, each) for each in ("Type", "Name", "Pilot", "Coalition", "Parent")))

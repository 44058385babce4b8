"""The one dispatcher: a tab's events go in, and the frame to draw comes out."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl

from hotwash.errors import HotwashError
from hotwash.trial.desk import Desk
from hotwash_dashboards.page import Notes, Page, Set
from hotwash_dashboards.room import jobs
from hotwash_dashboards.room.screen import Screen
from hotwash_dashboards.room.tab import Tab

log = logging.getLogger("hotwash")

Event = Mapping[str, Any]

_NOT_INPUTS = ("token", "theme", "template")


def opening(query: str, board: str | None = None, inputs: Mapping[str, Any] = {}) -> Event:
    """The event that opens a tab. What its URL says comes first, less the token and what Voila reads."""
    asked = {name: value for name, value in parse_qsl(query, keep_blank_values=True) if name not in _NOT_INPUTS}
    return {"kind": "set", "board": asked.pop("board", board), "inputs": {**inputs, **asked}}


def _reason(error: Exception) -> str:
    if isinstance(error, HotwashError):
        return str(error)
    log.error("Hotwash hit a fault of its own", exc_info=error)
    return f"Hotwash hit a fault of its own.\n{type(error).__name__}: {error}"


def _refusal(reason: str) -> Page:
    lines = reason.split("\n")
    if len(lines) == 1 and len(reason) <= 200:
        return Page(f"{reason.rstrip('.')}.")
    return Page("This cannot be used as it stands.", body=Notes(lines))


class Session:
    def __init__(self, desk: Desk, *, public: bool = False):
        self.desk, self.tab, self.public = desk, Tab(), public
        self.downloads: list[tuple[str, bytes]] = []
        """Files that are ready for the browser to save."""
        self._notice, self._pending = "", False

    def follow(self) -> dict[str, Any] | None:
        """A new frame, if the trial's files have changed or the page is waiting on slow work."""
        try:
            return self._frame() if self.desk.refresh() or self._pending else None
        except Exception as error:
            return self._frame(_reason(error))

    def dispatch(self, events: Sequence[Event], upload: bytes | None = None) -> dict[str, Any]:
        """Apply the events, and give the frame to draw. What came of a form or a job is in the frame's `reply`."""
        self._notice = refusal = ""
        reply: dict[str, Any] = {}
        for event in events:
            is_job = event["kind"] != "set" or "values" in event
            error = ""
            try:
                if not self.desk.trial:
                    self.desk.refresh()
                if is_job:
                    self._perform(event, upload)
                else:
                    self.tab.set(Set(event["inputs"], event.get("board"), event.get("append", False)))
            except Exception as raised:
                error = _reason(raised)
            refusal, reply = (refusal, {"reply": {"error": error}}) if is_job else (error, reply)
        return self._frame(refusal) | reply

    def _perform(self, event: Event, upload: bytes | None) -> None:
        had_folder = not self.desk.keep_in
        done = jobs.perform(event, upload, self.desk, self.tab, public=self.public)
        self.desk.refresh()
        if done.then:
            self.tab.set(done.then)
        if done.download:
            self.downloads.append(done.download)
        kept = not had_folder and not self.desk.keep_in
        self._notice = f'Kept. Next time: hotwash serve "{self.desk.files.folder}"' if kept else done.notice

    def _frame(self, refusal: str = "") -> dict[str, Any]:
        """Whatever goes wrong takes the place of the result."""
        trial, trouble, self._pending = self.desk.trial, self.desk.trouble, False
        refusal = refusal or (trouble.why if trouble and not trial else "")
        screen = Screen(self.desk, self.tab.board, self.tab.typed, self.public, self._notice)
        try:
            if trial and not refusal:
                page = self.tab.page(trial)
                self._pending = page.pending
                return screen.frame(page)
        except Exception as error:
            refusal = _reason(error)
        self.tab.trial = trial
        try:
            return screen.frame(_refusal(refusal), refused=True)
        except Exception as error:  # a tab that gets no frame would wait for ever
            return screen.frame(_refusal(_reason(error)), refused=True, controls=False)

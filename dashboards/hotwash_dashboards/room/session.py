"""What one tab is showing, and the one dispatcher that changes it. No widgets here."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl

from hotwash.errors import HotwashError
from hotwash.trial.settings import COLOURS
from hotwash.trial.snapshot import Trial
from hotwash_dashboards import html
from hotwash_dashboards.boards import BOARDS, Board, find_board
from hotwash_dashboards.inputs import Shown
from hotwash_dashboards.page import Button, Notes, Page, Set

log = logging.getLogger("hotwash")

_NOT_INPUTS = ("token", "theme", "template")
PUBLIC_MARKING = ("Public server: synthetic data only", COLOURS["orange"])
NO_MARKING = ("MARKING NOT SET", COLOURS["grey"])


class Session:
    def __init__(self, load: Callable[[], Trial], boards: Sequence[Board] = BOARDS, *, public: bool = False):
        self.load, self.boards, self.public = load, boards, public
        self.trial: Trial | None = None
        self.board = boards[0]
        self.typed: dict[str, dict[str, Any]] = {}
        """Each board's inputs as they were typed, so that a slip can be shown and mended."""

    def dispatch(self, events: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """Apply the events, and give the frame to draw. Whatever goes wrong takes the place of the result."""
        try:
            self.trial = self.trial or self.load()
            for event in events:
                self._apply(event)
            module = self.board.module
            page = module.page(self.trial, module.Inputs.parse(self.typed.get(self.board.name, {})))
            return self._frame(page, refused=False)
        except HotwashError as error:
            page = _refusal(str(error))
        except Exception as error:
            log.exception("The %s board failed", self.board.name)
            page = Page("Hotwash hit a fault of its own.", body=Notes([f"{type(error).__name__}: {error}"]))
        return self._frame(page, refused=True)

    def _apply(self, event: Mapping[str, Any]) -> None:
        if event.get("board"):
            self.board = find_board(event["board"])
        typed = self.typed.get(self.board.name, {})
        self.typed[self.board.name] = self.board.module.Inputs.changed(typed, event["inputs"])

    def _marking(self) -> tuple[str, str]:
        if self.public:
            return PUBLIC_MARKING
        if self.trial and self.trial.settings.marking.strip():
            return self.trial.settings.marking, self.trial.settings.marking_colour
        return NO_MARKING

    def _frame(self, page: Page, *, refused: bool) -> dict[str, Any]:
        typed = self.typed.get(self.board.name, {})
        markup = html.render(
            "room.html",
            page=page,
            refused=refused,
            board=self.board,
            boards=[Button(each.title, Set({}, each.name), each == self.board) for each in self.boards],
            controls=self.board.module.Inputs.shown(self.trial, typed, page.chosen) if self.trial else [],
            choice=_choice,
            title=self.trial.settings.title if self.trial else "",
            marking=self._marking(),
        )
        return {"html": markup.strip(), "figures": html.figures(page)}


def opening(query: str, board: str | None = None, inputs: Mapping[str, Any] = {}) -> dict[str, Any]:
    """The event that opens a tab. What its URL says comes first, less the token and what Voila reads."""
    asked = {name: value for name, value in parse_qsl(query, keep_blank_values=True) if name not in _NOT_INPUTS}
    return {"kind": "set", "board": asked.pop("board", board), "inputs": {**inputs, **asked}}


def _choice(control: Shown, value: str, label: str) -> Button:
    return Button(label, Set({control.name: value}), picked=value == control.text)


def _refusal(reason: str) -> Page:
    lines = reason.split("\n")
    if len(lines) == 1 and len(reason) <= 200:
        return Page(f"{reason.rstrip('.')}.")
    return Page("This cannot be used as it stands.", body=Notes(lines))

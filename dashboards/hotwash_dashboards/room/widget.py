"""The room's one widget: frames go out to the browser, and events come back."""

import json
import logging
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import anywidget
import traitlets

from hotwash.trial.snapshot import open_trial
from hotwash_dashboards.html import ASSETS
from hotwash_dashboards.room import environment
from hotwash_dashboards.room.session import Session, log

_NOT_INPUTS = ("token", "theme", "template")


def _assets(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


class Room(anywidget.AnyWidget):
    _esm = _assets("charts.js", "patch.js", "room.js")
    _css = _assets("theme.css", "page.css", "room.css")
    frame = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: Session, events: Sequence[Mapping[str, Any]]) -> None:
        super().__init__(frame=json.dumps(session.dispatch(events)))
        self._session = session
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, message: Mapping[str, Any], _buffers: Any) -> None:
        if message["kind"] == "events":
            self.frame = json.dumps(self._session.dispatch(message["events"]) | {"answers": message["id"]})
        elif message["kind"] == "plotly":
            self.send({"kind": "plotly"}, [environment.plotly_js().read_bytes()])
        else:
            self.send({"kind": "beat"})

    def __repr__(self) -> str:
        """What a saved notebook keeps of this output, so it holds none of the trial."""
        return "Hotwash: run this cell to see the board."


def show(
    board: str | None = None,
    trial: str | Path | None = None,
    *,
    default_p_kill: float | None = None,
    **inputs: Any,
) -> Room:
    """The room as a notebook's output, open at `board` with `inputs`.

    `trial` is a trial's folder or a shot log. It defaults to the one that `hotwash serve` or `hotwash lab`
    was given, and then to the synthetic demo. `default_p_kill` serves rolls that have no P_kill.
    """
    if not log.handlers:
        log.addHandler(logging.StreamHandler(sys.__stderr__))  # the server's terminal, not a cell's output
        log.propagate = False
    if trial is None:
        trial, launched_p_kill = environment.launched_with()
        default_p_kill = launched_p_kill if default_p_kill is None else default_p_kill
    query = dict(parse_qsl(os.environ.get("QUERY_STRING", ""), keep_blank_values=True))
    board = query.pop("board", board)
    inputs |= {name: value for name, value in query.items() if name not in _NOT_INPUTS}
    session = Session(lambda: open_trial(trial, default_p_kill), public=environment.is_public())
    return Room(session, [{"kind": "set", "board": board, "inputs": inputs}])

"""The room's one widget: frames go out to the browser, and events come back."""

import json
import logging
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hotwash.trial.desk import Desk
from hotwash_dashboards import assets
from hotwash_dashboards.room import environment
from hotwash_dashboards.room.session import Session, log, opening


class Room(anywidget.AnyWidget):
    _esm = assets.joined(*assets.ROOM_SCRIPTS, "widget.js")
    _css = assets.joined(*assets.ROOM_STYLES)
    frame = traitlets.Bytes().tag(sync=True)  # JSON. As bytes, nothing on the way escapes or parses it again.

    def __init__(self, session: Session, events: Sequence[Mapping[str, Any]]) -> None:
        super().__init__(frame=json.dumps(session.dispatch(events)).encode())
        self._session = session
        self.on_msg(self._receive)

    def _receive(self, _widget: Any, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        if message["kind"] == "events":
            frame = self._session.dispatch(message["events"], bytes(buffers[0]) if buffers else None)
            while self._session.downloads:
                name, data = self._session.downloads.pop()
                self.send({"kind": "download", "name": name}, [data])
            self.frame = json.dumps(frame | {"answers": message["id"]}).encode()
        elif message["kind"] == "plotly":
            self.send({"kind": "plotly"}, [environment.plotly_js().read_bytes()])
        else:
            if changed := self._session.follow():
                self.frame = json.dumps(changed).encode()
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
    was given, and then to the synthetic demo. `default_p_kill` serves the rolls of `trial` that have no P_kill.
    """
    if not log.handlers:
        log.addHandler(logging.StreamHandler(sys.__stderr__))  # the server's terminal, not a cell's output
        log.propagate = False
    shared = environment.shared_folder()
    desk = Desk(shared) if shared and trial is None else Desk.alone(trial, default_p_kill)
    return Room(Session(desk, public=environment.is_public()), [opening(os.getenv("QUERY_STRING", ""), board, inputs)])

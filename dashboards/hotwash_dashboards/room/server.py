"""Voila, set up for protected data on an offline laptop."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

from hotwash_dashboards.room import environment


class _Refusal(RequestHandler):
    """Where a request without the token is sent."""

    def get(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("This room needs its token. Open the whole address that Hotwash printed when it started.")


class _RoomServer(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        return [("/login", _Refusal), *super().init_handlers()]


def run_voila(notebook: Path, host: str, port: int, token: str, ready: Callable[[], None]) -> None:
    """Serve one notebook until interrupted. The user's own Voila settings are not read: they could undo these."""
    server = _RoomServer(
        config=Config(VoilaConfiguration=environment.VOILA, MappingKernelManager=environment.CULLING),
        notebook_path=str(notebook),
        connection_dir_root=str(notebook.parent),
        config_file_paths=[],
        ip=host,
        port=port,
        port_retries=0,
        token=token,
        open_browser=False,
        log_level=logging.ERROR,
        tornado_settings={"allow_remote_access": False, "log_function": lambda _request: None},
    )
    # Tornado's access log and warnings quote the URL, which holds the token and may hold a P_kill.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    server.initialize([])
    asyncio.set_event_loop(asyncio.new_event_loop())
    IOLoop.current().add_callback(ready)
    server.start()

"""Voila, set up for protected data on an offline laptop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hotwash.trial.desk import Desk
from hotwash_dashboards.boards import BOARDS
from hotwash_dashboards.room import environment
from hotwash_dashboards.room.session import Session, opening

_FIRST_FRAME_SECONDS = 3
_drawing = ThreadPoolExecutor(1)
_handler: ContextVar[Any] = ContextVar("handler")  # of the request whose page is being made


class _Refusal(RequestHandler):
    """Where a request without the token is sent."""

    def get(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("This room needs its token. Open the whole address that Hotwash printed when it started.")


class _Channels(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or a frame waits until the browser has acknowledged the kernel's "busy"
        await super().open(kernel_id)


class _RoomServer(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        routes = [
            (path, _Channels if handler is VoilaKernelWebsocketHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]
        return [("/login", _Refusal), *routes]


def _note_handler(handler: RequestHandler, notebook: Any, cwd: str) -> None:
    _handler.set(handler)


async def _end_if_left(kernel_id: str) -> None:
    """A tab that closes while its kernel is starting never learns which kernel to end."""
    handler = _handler.get()
    if handler.request.connection.stream.closed():
        await handler.kernel_manager.shutdown_kernel(kernel_id, now=True)


async def _first_frame(desk: Desk) -> dict[str, Any] | None:
    """For the template, which only a request with the token reaches. Slow ones are left to the tab's kernel."""
    event = opening(_handler.get().request.query)
    if any(board.study and board.name == event["board"] for board in BOARDS):
        return None

    def draw() -> dict[str, Any]:
        desk.refresh()
        return Session(desk, public=environment.is_public()).dispatch([event])

    try:
        return await asyncio.wait_for(asyncio.wrap_future(_drawing.submit(draw)), _FIRST_FRAME_SECONDS)
    except TimeoutError:
        return None


def run_voila(notebook: Path, desk: Desk, host: str, port: int, token: str, ready: Callable[[], None]) -> None:
    """Serve one notebook until interrupted. The user's own Voila settings are not read: they could undo these."""
    early = {
        "prelaunch_hook": _note_handler,
        "resources": {"first_frame": lambda: _first_frame(desk), "end_if_left": _end_if_left},
    }
    server = _RoomServer(
        config=Config(VoilaConfiguration=environment.VOILA | early, MappingKernelManager=environment.CULLING),
        notebook_path=str(notebook),
        connection_dir_root=str(notebook.parent),
        config_file_paths=[],
        ip=host,
        port=port,
        port_retries=0,
        token=token,
        open_browser=False,
        log_level=logging.ERROR,
        tornado_settings=environment.TORNADO | {"allow_remote_access": False, "log_function": lambda _request: None},
    )
    # Tornado's access log and warnings quote the URL, which holds the token and may hold a P_kill.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    server.initialize([])
    asyncio.set_event_loop(asyncio.new_event_loop())
    IOLoop.current().add_callback(ready)
    server.start()

"""Start the room or JupyterLab: on loopback, behind a token, and leaving nothing behind."""

import os
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from hotwash.errors import HotwashError
from hotwash.trial.desk import Desk, lay
from hotwash_dashboards.room import environment, notebooks

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Launch:
    scratch: Path
    desk: Desk
    port: int
    token: str
    open_browser: bool

    def announce(self, path: str = "") -> None:
        url = f"http://{HOST}:{self.port}/{path}?token={self.token}"
        print(url, flush=True)
        print("Hotwash is running at that address. Press Ctrl-C to stop it.", file=sys.stderr)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _free_port(wanted: int | None) -> int:
    try:
        with socket.create_server((HOST, wanted or 0)) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        raise HotwashError(f"Cannot use port {wanted}: {os.strerror(error.errno or 0)}. Choose another") from None


@contextmanager
def _launching(trial: Path | None, p_kill: float | None, port: int | None, open_browser: bool) -> Iterator[Launch]:
    port = _free_port(port)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # jsonschema would spend a second of every launch building a grammar for a format that Jupyter never checks.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    with (
        TemporaryDirectory(prefix="hotwash-", ignore_cleanup_errors=True) as scratch,
        suppress(KeyboardInterrupt),
    ):
        jupyter, shared = Path(scratch, "jupyter"), Path(scratch, "shared")
        lay(shared, trial, p_kill, Path.cwd())
        desk = Desk(shared)
        if desk.refresh() and desk.trouble:  # faults belong in the terminal, before anything is on the projector
            raise HotwashError(desk.trouble.why)
        environment.prepare(jupyter, shared)
        yield Launch(jupyter, desk, port, secrets.token_hex(24), open_browser)


def serve(trial: Path | None, p_kill: float | None, port: int | None, *, open_browser: bool) -> None:
    with _launching(trial, p_kill, port, open_browser) as launch:
        from hotwash_dashboards.room.server import run_voila

        notebooks.write_missing(launch.scratch)
        run_voila(launch.scratch / notebooks.ROOM, launch.desk, HOST, launch.port, launch.token, launch.announce)


def lab(trial: Path | None, p_kill: float | None, port: int | None, *, open_browser: bool) -> None:
    with _launching(trial, p_kill, port, open_browser) as launch:
        from hotwash_dashboards.room.lab import run_lab

        folder = Path("hotwash-notebooks").absolute()
        try:
            notebooks.write_missing(folder)
        except OSError as error:
            raise HotwashError(
                f"Cannot write notebooks to {folder}: {error.strerror}. Run this in another folder"
            ) from None
        run_lab(folder, HOST, launch.port, launch.token, lambda: launch.announce("lab/tree/runs.ipynb"))

"""JupyterLab, set up so that it calls no other host."""

import signal
from collections.abc import Callable
from pathlib import Path

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from hotwash_dashboards.room import environment


def run_lab(folder: Path, host: str, port: int, token: str, ready: Callable[[], None]) -> None:
    """Serve `folder` until interrupted. Options on the command line outrank the user's own Jupyter settings."""
    options = {
        "ServerApp.ip": host,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": folder,
        "ServerApp.open_browser": False,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "IdentityProvider.token": token,
        "LabApp.open_browser": False,
        "LabApp.log_level": "ERROR",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    options |= {f"MappingKernelManager.{name}": value for name, value in environment.CULLING.items()}
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [f"--{name}={value}" for name, value in options.items()],
        # The toolbar's Voila button would otherwise use the stock template, which calls other hosts.
        config=Config(VoilaConfiguration=environment.VOILA, ServerApp={"tornado_settings": environment.TORNADO}),
    )
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))  # stop at once, without asking
    server.io_loop.add_callback(ready)
    server.start()

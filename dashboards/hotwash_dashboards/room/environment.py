"""What a server must set up for the room's kernels, and what those kernels read of it.

For a server that Hotwash does not start (Binder, JupyterHub): `python -m hotwash_dashboards.room.environment`.
"""

import json
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hotwash_dashboards import assets

_SHARED = "HOTWASH_SHARED"

VOILA = {
    "template": "hotwash",
    "allow_template_override": "NO",
    "allow_theme_override": "NO",
    "file_allowlist": [],  # Voila would serve images under its root without the token
    "extension_allowlist": [
        "anywidget",
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
    ],
    "show_tracebacks": True,
}
TORNADO = {"websocket_max_message_size": 64_000_000}
"""Room for the largest upload. A larger message would be dropped without a word."""
CULLING = {"cull_idle_timeout": 30, "cull_interval": 5, "cull_connected": False}
"""For a kernel whose tab went without a word. One with a tab is never culled, however idle."""


def plotly_js() -> Path:
    """Found without importing plotly, which is slow."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def install_template(jupyter_data: Path) -> None:
    """Copy the Voila template and its scripts into a Jupyter data folder. They are served without the token."""
    folder = jupyter_data / "voila" / "templates" / "hotwash"
    shutil.copytree(Path(__file__).with_name("template"), folder, dirs_exist_ok=True)
    (folder / "static").mkdir(exist_ok=True)
    shutil.copy2(plotly_js(), folder / "static")
    for name, parts in (("room.js", assets.ROOM_SCRIPTS), ("room.css", assets.ROOM_STYLES)):
        (folder / "static" / name).write_text(assets.joined(*parts), encoding="utf-8")


def _turn_off_news(jupyter_config: Path) -> None:
    """JupyterLab would offer its news, over the board's controls, even with no address to fetch it from."""
    _write_json(
        jupyter_config / "labconfig" / "page_config.json",
        {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}},
    )


def prepare(jupyter_data: Path, shared: Path) -> None:
    """Make this process's kernels use this very Python, whatever else is installed, and share that folder."""
    install_template(jupyter_data)
    command = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    command += ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=CRITICAL"]
    _write_json(
        jupyter_data / "kernels" / "python3" / "kernel.json",
        {"argv": command, "display_name": "Python 3 (Hotwash)", "language": "python"},
    )
    _turn_off_news(jupyter_data)
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[name] = os.pathsep.join(filter(None, [str(jupyter_data), os.getenv(name)]))
    os.environ[_SHARED] = str(shared)


def shared_folder() -> Path | None:
    """In a kernel: where the tabs of its server keep what they share."""
    return Path(os.environ[_SHARED]) if _SHARED in os.environ else None


def is_public() -> bool:
    return any(name in os.environ for name in ("BINDER_SERVICE_HOST", "BINDER_LAUNCH_HOST", "HOTWASH_PUBLIC"))


def _write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


if __name__ == "__main__":
    install_template(Path(sys.prefix, "share", "jupyter"))
    _turn_off_news(Path(sys.prefix, "etc", "jupyter"))
    _write_json(
        Path(sys.prefix, "etc", "jupyter", "jupyter_server_config.json"),
        {"VoilaConfiguration": VOILA, "MappingKernelManager": CULLING, "ServerApp": {"tornado_settings": TORNADO}},
    )

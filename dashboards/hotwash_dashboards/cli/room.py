"""The commands that start a server."""

from pathlib import Path

import click

from hotwash_dashboards.cli import common

port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: any free port.")
no_browser = click.option("--no-browser", is_flag=True, help="Print the URL without opening it.")


@click.command()
@common.any_trial
@port
@no_browser
@common.p_kill
def serve(trial: Path | None, port: int | None, no_browser: bool, p_kill: float | None) -> None:
    """Open the room on a trial's folder or a shot log. Ctrl-C stops it."""
    from hotwash_dashboards.room import launch

    launch.serve(trial, p_kill, port, open_browser=not no_browser)


@click.command()
@common.any_trial
@port
@no_browser
@common.p_kill
def lab(trial: Path | None, port: int | None, no_browser: bool, p_kill: float | None) -> None:
    """Open the boards as notebooks in JupyterLab. They are kept in ./hotwash-notebooks."""
    from hotwash_dashboards.room import launch

    launch.lab(trial, p_kill, port, open_browser=not no_browser)

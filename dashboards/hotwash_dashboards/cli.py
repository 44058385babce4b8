"""The `hotwash` command. Each command imports what it needs when it runs, so that the others stay quick."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash_dashboards import terminal
from hotwash_dashboards.page import Page

if TYPE_CHECKING:
    import pandas as pd

    from hotwash.trial.snapshot import Trial


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HotwashError as error:
            click.echo("\n".join(map(terminal.printable, str(error).split("\n"))), err=True)
            ctx.exit(2)


_any_trial = click.argument("trial", required=False, type=click.Path(path_type=Path))
_p_kill = click.option(
    "--p-kill", type=typed.probability, metavar="P", help="For rolls with no P_kill in the log or the trial."
)
_port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: any free port.")
_no_browser = click.option("--no-browser", is_flag=True, help="Print the URL without opening it.")
_format = click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")


def _print(form: str, page: Callable[[], Page], records: Callable[[], Sequence[Mapping[str, Any]]]) -> None:
    if form == "table":
        click.echo(terminal.as_text(page()))
    elif form == "json":
        click.echo(terminal.as_json(records()))
    elif rows := records():
        click.echo(terminal.as_csv(list(rows[0]), rows))


def _open(path: Path | None, p_kill: float | None) -> "Trial":
    from hotwash.trial.snapshot import open_trial

    return open_trial(path, p_kill)


def _records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    from hotwash.trial.scoring import nulls_as_none

    return [dict(zip(table.columns, row, strict=True)) for row in nulls_as_none(table).to_numpy()]


def _given(options: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hotwash", prog_name="hotwash")
@_port
@_no_browser
@click.pass_context
def commands(ctx: click.Context, port: int | None, no_browser: bool) -> None:
    """How lucky was that run? With no command, opens the room on a synthetic demo trial."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(serve, port=port, no_browser=no_browser)
    elif port is not None or no_browser:
        raise click.UsageError("Put --port and --no-browser after the command.")


@commands.command()
@_any_trial
@_port
@_no_browser
@_p_kill
def serve(trial: Path | None, port: int | None, no_browser: bool, p_kill: float | None) -> None:
    """Open the room on a trial's folder or a shot log. Ctrl-C stops it."""
    from hotwash_dashboards.room import launch

    launch.serve(trial, p_kill, port, open_browser=not no_browser)


@commands.command()
@_any_trial
@_port
@_no_browser
@_p_kill
def lab(trial: Path | None, port: int | None, no_browser: bool, p_kill: float | None) -> None:
    """Open the boards as notebooks in JupyterLab. They are kept in ./hotwash-notebooks."""
    from hotwash_dashboards.room import launch

    launch.lab(trial, p_kill, port, open_browser=not no_browser)


@commands.command()
@_any_trial
@_p_kill
@_format
def luck(trial: Path | None, p_kill: float | None, form: str) -> None:
    """How lucky was each side in each run of a trial or a shot log?"""
    from hotwash_dashboards.boards.runs import listing

    opened = _open(trial, p_kill)
    _print(form, lambda: listing(opened), lambda: _records(opened.luck))


@commands.command()
@click.option("--p-kill", metavar="P", help="Default: 50%.")
@click.option("--p-kill-low", metavar="P", help="With --p-kill-high: P_kill as a 90% range.")
@click.option("--p-kill-high", metavar="P")
@click.option("--p-intercept", metavar="P", help="The share of missiles that arrive. Default: 100%.")
@click.option("--missiles", metavar="N", help="Default: 16.")
@click.option("--targets", metavar="N", help="Default: 8.")
@click.option("--confidence", metavar="P", help="Default: 90%.")
@_format
def odds(form: str, **options: str | None) -> None:
    """The chance that so many missiles kill so many targets."""
    from hotwash_dashboards.boards import odds as board

    if options["p_kill"] and (options["p_kill_low"] or options["p_kill_high"]):
        raise click.UsageError("Give --p-kill or a range, not both.")
    inputs = board.Inputs.parse(_given(options))
    _print(
        form,
        lambda: board.page(None, inputs),
        lambda: [
            {"missiles": missiles, "targets": targets, "p_success": p}
            for missiles, row in enumerate(inputs.grid()[1:, 1:].tolist(), start=1)
            for targets, p in enumerate(row, start=1)
        ],
    )


@commands.command()
@click.option("--p-kill", metavar="P", help="Default: 50%.")
@click.option("--shots", metavar="N", help="In one run. Default: 16.")
@click.option("--length", metavar="N", help="Of the streak. Default: 4.")
@click.option("--runs", metavar="N", help="Default: 10.")
@click.option("--of", type=click.Choice(["miss", "kill"]), help="Default: miss.")
@_format
def streak(form: str, **options: str | None) -> None:
    """The chance of a streak: in these shots, in a run, and in any of several runs."""
    from hotwash_dashboards.boards import streaks as board

    inputs = board.Inputs.parse(_given(options))
    _print(form, lambda: board.page(None, inputs), lambda: [{"p_kill": inputs.p_kill} | asdict(inputs.odds())])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes cannot otherwise carry σ
    commands(prog_name="hotwash")

"""The `hotwash` command. Each command imports what it needs when it runs, so that the others stay quick."""

import io
import sys
from typing import Any

import click

from hotwash.errors import HotwashError
from hotwash_dashboards import terminal
from hotwash_dashboards.cli import (
    dice,
    drivers,
    experts,
    export,
    loadout,
    new,
    raters,
    room,
    tactics,
    tacview,
    validation,
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HotwashError as error:
            click.echo("\n".join(map(terminal.printable, str(error).split("\n"))), err=True)
            ctx.exit(2)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hotwash", prog_name="hotwash")
@room.port
@room.no_browser
@click.pass_context
def commands(ctx: click.Context, port: int | None, no_browser: bool) -> None:
    """How lucky was that run? With no command, opens the room on a synthetic demo trial."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(room.serve, port=port, no_browser=no_browser)
    elif port is not None or no_browser:
        raise click.UsageError("Put --port and --no-browser after the command.")


for _command in (
    room.serve,
    room.lab,
    new.new,
    dice.luck,
    dice.odds,
    dice.streak,
    loadout.loadout,
    dice.unlucky,
    tactics.tactics,
    tactics.plan,
    experts.experts,
    raters.raters,
    drivers.drivers,
    validation.validate,
    validation.agreement,
    validation.turing_pack,
    validation.turing_score,
    validation.draw_cases,
    export.report,
    export.export,
    tacview.import_tacview,
):
    commands.add_command(_command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes cannot otherwise carry σ
    commands(prog_name="hotwash")

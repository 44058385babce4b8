"""The commands that print odds and luck."""

from dataclasses import asdict
from pathlib import Path

import click

from hotwash_dashboards.cli import common


@click.command()
@common.any_trial
@common.p_kill
@common.output_format
def luck(trial: Path | None, p_kill: float | None, form: str) -> None:
    """How lucky was each side in each run of a trial or a shot log?"""
    from hotwash_dashboards.boards.runs import listing

    opened = common.open_trial(trial, p_kill)
    common.print_as(form, lambda: listing(opened), lambda: common.records(opened.luck), list(opened.luck.columns))


@click.command()
@click.option("--p-kill", metavar="P", help="Default: 50%.")
@click.option("--p-kill-low", metavar="P", help="With --p-kill-high: P_kill as a 90% range.")
@click.option("--p-kill-high", metavar="P")
@click.option("--p-intercept", metavar="P", help="The share of missiles that arrive. Default: 100%.")
@click.option("--missiles", metavar="N", help="Default: 16.")
@click.option("--targets", metavar="N", help="Default: 8.")
@click.option("--confidence", metavar="P", help="Default: 90%.")
@common.output_format
def odds(form: str, **options: str | None) -> None:
    """The chance that so many missiles kill so many targets."""
    from hotwash_dashboards.boards import odds as board

    if options["p_kill"] and (options["p_kill_low"] or options["p_kill_high"]):
        raise click.UsageError("Give --p-kill or a range, not both.")
    inputs = board.Inputs.parse(common.given(options))
    common.print_as(
        form,
        lambda: board.page(None, inputs),
        lambda: [
            {"missiles": missiles, "targets": targets, "p_success": p}
            for missiles, row in enumerate(inputs.grid()[1:, 1:].tolist(), start=1)
            for targets, p in enumerate(row, start=1)
        ],
    )


@click.command()
@click.option("--p-kill", metavar="P", help="Default: 50%.")
@click.option("--shots", metavar="N", help="In one run. Default: 16.")
@click.option("--length", metavar="N", help="Of the streak. Default: 4.")
@click.option("--runs", metavar="N", help="Default: 10.")
@click.option("--of", type=click.Choice(["miss", "kill"]), help="Default: miss.")
@common.output_format
def streak(form: str, **options: str | None) -> None:
    """The chance of a streak: in these shots, in a run, and in any of several runs."""
    from hotwash_dashboards.boards import streaks as board

    inputs = board.Inputs.parse(common.given(options))
    common.print_as(form, lambda: board.page(None, inputs), lambda: [{"p_kill": inputs.p_kill} | asdict(inputs.odds())])


@click.command()
@click.argument("shots")
@click.option("--p-kill", type=common.probability, metavar="P", required=True)
@click.option("--targets", metavar="N", help="If shooting stopped at the last of them.")
@click.option("--pilots", metavar="N", help="In the squadron. Default: 12.")
@click.option("--runs", metavar="N", help="For each pilot. Default: 6.")
@common.output_format
def unlucky(shots: str, p_kill: float, form: str, **options: str | None) -> None:
    """How unlucky were these shots? A letter a shot, such as KMMNK: kill, miss, no intercept."""
    from hotwash.dice.intuition import how_unlucky
    from hotwash_dashboards.boards import unlucky as board

    inputs = board.Inputs.parse({"shots": shots, "p_kill": p_kill, **common.given(options)})
    found = how_unlucky(shots, p_kill, inputs.targets)
    common.print_as(form, lambda: board.page(None, inputs), lambda: [asdict(found)])

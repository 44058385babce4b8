"""The command that compares loadouts."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from hotwash_dashboards import terminal
from hotwash_dashboards.cli import common

_PARTS = ("name", "aircraft", "salvo", "volleys")


def _inputs(loadouts: tuple[str, ...]) -> dict[str, str]:
    """The board's inputs that put these loadouts in place of the trial's."""
    if len(loadouts) > 4:
        raise click.UsageError("Give at most four loadouts.")
    inputs = {f"weapons_{slot}": "none" for slot in range(1, 5) if loadouts}
    for slot, text in enumerate(loadouts, start=1):
        given, weapons = dict.fromkeys(_PARTS, ""), []
        for part in text.split(";"):
            key, equals, value = map(str.strip, part.partition("="))
            if not equals:
                weapons.append(part)
            elif key in given:
                given[key] = value
            else:
                raise click.UsageError(f"A loadout has no {key!r}. It has: {', '.join(_PARTS)}")
        inputs |= {f"{key}_{slot}": value for key, value in (given | {"weapons": ";".join(weapons)}).items()}
    return inputs


@click.command()
@common.any_trial
@click.option(
    "--loadout",
    "loadouts",
    multiple=True,
    metavar="TEXT",
    help="Up to four, in place of the trial's: \"name=Mix; aircraft=4; salvo=2; volleys=3; "
    '3 Long at 45-65% arriving 80%; 1 Short at 75%". Only a weapon is needed.',
)
@click.option("--targets", metavar="N", help="Default: the trial's, or 6.")
@click.option("--confidence", metavar="P", help="Default: 90%.")
@common.p_kill
@common.output_format
def loadout(
    trial: Path | None, loadouts: tuple[str, ...], p_kill: float | None, form: str, **options: str | None
) -> None:
    """The risk that each loadout runs against a raid."""
    from hotwash.dice.loadout_comparison import compare_loadouts
    from hotwash_dashboards.boards import loadouts as board

    values, opened = _inputs(loadouts) | common.given(options), common.open_trial(trial, p_kill)
    if form == "table":
        pages = [board.page(opened, board.Inputs.parse(values | {"view": view})) for view in board.VIEWS]
        click.echo(terminal.as_text(*pages))
        return
    asked = board.question(opened, board.Inputs.parse(values))
    rows: list[dict[str, Any]] = []
    for risk in compare_loadouts(asked.loadouts, asked.targets, asked.confidence):
        row = {"name": risk.name, "targets": asked.targets, "confidence": asked.confidence, **asdict(risk)}
        row |= {f"p_success_after_{start['misses']}": start["p_success"] for start in row.pop("bad_starts")}
        rows.append(row | {f"leakers_{count}": p for count, p in enumerate(row["leakers"])} if form == "csv" else row)
    columns = [name for name in rows[0] if name != "leakers"]
    click.echo(terminal.as_json(rows) if form == "json" else terminal.as_csv(columns, rows))

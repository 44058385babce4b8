"""The command that drafts a shot log from Tacview's flight logs."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hotwash_dashboards import terminal

if TYPE_CHECKING:
    from hotwash.trial.tacview import Draft


@click.command("import-tacview")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--blue", metavar="COALITION", help="Blue's coalition. Leave it out to have them listed.")
@click.option("--weapon", "weapons", metavar="GLOB", multiple=True, help='Such as "AIM*". Default: every missile.')
@click.option(
    "--misses-as",
    type=click.Choice(["unknown", "miss"]),
    default="unknown",
    help="What a shot that did not kill is. Use miss only if P_kill covers the whole flight.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE.csv", help="The shot log to write.")
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
def import_tacview(
    files: tuple[Path, ...],
    blue: str | None,
    weapons: tuple[str, ...],
    misses_as: str,
    output: Path | None,
    force: bool,
) -> None:
    """Draft a shot log from Tacview's XML flight logs, a run for each file."""
    from hotwash.trial import tacview
    from hotwash.trial.writing import csv_text, write_output

    draft = tacview.import_tacview(files, blue, weapons, misses_as)
    if output is None or output.suffix.lower() != ".csv":  # asked last, so that the coalitions are listed without it
        raise click.UsageError("Name a CSV file to write, such as: -o shots.csv")
    text = csv_text(tacview.COLUMNS, draft.shots.itertuples(index=False))
    write_output(output, text.encode("utf-8-sig", "replace"), force, files)
    click.echo("\n".join(map(terminal.printable, _summary(draft, output, filtered=bool(weapons)))))


def _summary(draft: "Draft", output: Path, *, filtered: bool) -> Iterator[str]:
    shots = draft.shots
    yield f"Wrote {output}."
    for (run, side), outcomes in shots.groupby(["run", "side"], sort=False)["outcome"]:
        yield f"  {run}, {str(side).title()}: {len(outcomes):,} fired, {(outcomes == 'kill').sum():,} killed"
    yield from ("", "Missiles fired by aircraft:")
    kept = set(shots["weapon"])
    for weapon, count in draft.weapons.items():
        yield f"{count:6,}  {weapon}{'' if weapon in kept else '  (left out)'}"
    if not filtered:
        yield 'All are in the draft, even air-to-ground ones. Choose among them with, say, --weapon "AIM*".'
    yield from ("", *(f"{caution}." for caution in draft.cautions))
    if unknown := (shots["outcome"] == "unknown").sum():
        yield f'Unknown shots: {unknown:,}. Settle them in the room: hotwash serve "{output}" --p-kill P'
    if (shots["outcome"] == "miss").any():
        yield "These misses include shots that never arrived, so P_kill must cover the whole flight."
        yield 'Say so in trial.toml, under both [blue] and [red]:  covers = "whole-flight"'

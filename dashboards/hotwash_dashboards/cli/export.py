"""The commands that write a briefing, a workbook or a CSV."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hotwash.errors import HotwashError
from hotwash_dashboards.cli import common

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial

_output = click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
_anonymise = click.option("--anonymise", is_flag=True, help="Replace call signs everywhere in the file.")
_force = click.option("--force", is_flag=True, help="Overwrite FILE, unless the trial is read from it.")


def _suffix(output: Path, *allowed: str) -> str:
    if output.suffix.lower() not in allowed:
        raise HotwashError(f"{output} must end in {' or '.join(allowed)}")
    return output.suffix.lower()


def _write(trial: "Trial", output: Path, data: bytes, force: bool) -> None:
    from hotwash.trial.writing import write_output
    from hotwash_dashboards.export.provenance import own_files

    write_output(output, data, force, own_files(trial))
    click.echo(f"Wrote {output}")


@click.command()
@common.any_trial
@_output
@_anonymise
@_force
@common.p_kill
def report(trial: Path | None, output: Path, anonymise: bool, force: bool, p_kill: float | None) -> None:
    """Write the briefing: one HTML file that opens offline and prints."""
    from hotwash_dashboards.export.briefing import briefing

    _suffix(output, ".html", ".htm")
    opened = common.open_trial(trial, p_kill)
    _write(opened, output, briefing(opened, anonymise=anonymise).encode(), force)


@click.command()
@common.any_trial
@_output
@_anonymise
@_force
@common.p_kill
def export(trial: Path | None, output: Path, anonymise: bool, force: bool, p_kill: float | None) -> None:
    """Write the annotated runs and shots, as .xlsx or .csv."""
    from hotwash_dashboards.export import tables

    suffix, opened = _suffix(output, ".xlsx", ".csv"), common.open_trial(trial, p_kill)
    if suffix == ".csv":
        data = tables.csv(opened, anonymise=anonymise).encode("utf-8-sig")  # Excel needs the BOM
    else:
        data = tables.workbook(opened, anonymise=anonymise)
    _write(opened, output, data, force)

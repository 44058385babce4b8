"""What the commands share."""

from collections.abc import Callable, Mapping, Sequence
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


def probability(text: str) -> float:
    try:
        return typed.probability(text)
    except HotwashError as error:
        raise click.BadParameter(f"{text!r} {error}") from None


any_trial = click.argument("trial", required=False, type=click.Path(path_type=Path))
p_kill = click.option("--p-kill", type=probability, metavar="P", help="For rolls with no P_kill in log or trial.")
output_format = click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")


def print_as(
    form: str, page: Callable[[], Page], rows: Callable[[], Sequence[Mapping[str, Any]]], columns: Sequence[str] = ()
) -> None:
    """Print the page as text, or the rows as CSV or JSON. `columns` heads a CSV that may have no rows."""
    if form == "table":
        click.echo(terminal.as_text(page()))
    elif form == "json":
        click.echo(terminal.as_json(rows()))
    else:
        found = rows()
        click.echo(terminal.as_csv(columns or list(found[0]), found))


def open_trial(path: Path | None, p_kill: float | None) -> "Trial":
    from hotwash.trial import reading

    return reading.open_trial(path, p_kill)


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    from hotwash.trial.scoring import nulls_as_none

    return [dict(zip(table.columns, row, strict=True)) for row in nulls_as_none(table).to_numpy()]


def given(options: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}

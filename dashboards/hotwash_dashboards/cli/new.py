"""The command that starts a trial."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Make a trial's folder, with a commented trial.toml and an empty shots.csv."""
    from hotwash.trial.template import new_trial

    new_trial(folder)
    click.echo(f'Made a trial in {folder}. Edit its trial.toml, then open it with: hotwash serve "{folder}"')

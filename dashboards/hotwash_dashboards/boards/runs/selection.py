"""The runs that a filter leaves."""

from dataclasses import dataclass

import pandas as pd

from hotwash.dice.luck import VERDICTS
from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial


@dataclass(frozen=True)
class Filter:
    tactic: str | None = None
    scenario: str | None = None

    @property
    def given(self) -> dict[str, str]:
        return {column: value for column, value in vars(self).items() if value}


@dataclass(frozen=True, eq=False)
class Selection:
    filter: Filter
    names: list[str]
    finished: list[str]
    flagged: list[str]
    scored: pd.DataFrame
    """The rows of `Trial.luck` that have a verdict, with their smaller `tail`."""


def select(trial: Trial, wanted: Filter) -> Selection:
    runs = trial.runs
    for column, value in wanted.given.items():
        runs = runs[runs[column] == value]
    if runs.empty:
        raise HotwashError("No run has " + " and ".join(f'{name} "{value}"' for name, value in wanted.given.items()))
    finished = runs.index[~runs.index.isin(trial.in_progress)]
    scored = trial.luck[trial.luck["run"].isin(finished) & trial.luck["verdict"].isin(VERDICTS)]
    scored = scored.assign(tail=scored[["p_unlucky", "p_lucky"]].min(axis=1))
    flagged = runs.index[runs.index.isin(scored["run"][scored["verdict"] != "ordinary"])]
    return Selection(wanted, runs.index.tolist(), finished.tolist(), flagged.tolist(), scored)

"""Runs: how lucky was each run?"""

from dataclasses import replace
from typing import Annotated, Literal

from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.runs import one_run, tables, whole_trial
from hotwash_dashboards.boards.runs.selection import Filter, Selection, select
from hotwash_dashboards.inputs import BoardInputs, Control
from hotwash_dashboards.page import Notes, Page, Split, Stack

_VIEWS = (("run", "One run"), ("shots", "Its shots"), ("trial", "Whole trial"))
_LISTS = (("all", "All"), ("flagged", "Flagged"))


class Inputs(BoardInputs):
    view: Annotated[Literal["run", "shots", "trial"], Control("View", "choice", _VIEWS)] = "run"
    run: Annotated[str | None, Control("Run", "text")] = None
    side: Annotated[Literal["blue", "red"] | None, Control("Side", "choice", phrases.SIDE_OPTIONS)] = None
    tactic: Annotated[str | None, Control("Tactic", "pick", phrases.tactic_options, resets=("run",))] = None
    scenario: Annotated[str | None, Control("Scenario", "pick", phrases.scenario_options, resets=("run",))] = None
    only: Annotated[Literal["all", "flagged"], Control("List", "choice", _LISTS, resets=("run",))] = "all"


def page(trial: Trial, inputs: Inputs) -> Page:
    if trial.runs.empty:
        return _no_runs()
    chosen = trial.recall(select, Filter(inputs.tactic, inputs.scenario))
    if inputs.view == "trial":
        found = replace(trial.recall(whole_trial.page, chosen, inputs.side), idle=("run", "only"))
    else:
        found = _run_page(trial, inputs, chosen)
    return replace(found, assumes=trial.recall(phrases.assumptions))


def _no_runs() -> Page:
    return Page("No runs yet.", "The trial's log has no shots in it.", idle=tuple(Inputs.controls()))


def _run_page(trial: Trial, inputs: Inputs, chosen: Selection) -> Page:
    """The newest run, unless one is picked."""
    names = chosen.flagged if inputs.only == "flagged" else chosen.names
    if not names:
        return Page("No run is flagged.", "No side's kills were far enough from what P_kill predicts.")
    run = (inputs.run or names[-1]).strip()
    if run not in names:
        raise HotwashError(f'There is no run "{run}" in {"this list" if run in trial.runs.index else "the trial"}')
    side = inputs.side or ("blue" if trial.side(run, "blue") else "red")
    told = one_run.page(trial, run, side, len(chosen.names))
    if inputs.view == "shots":
        body = tables.shots(trial, run)
    else:
        body = tables.window(trial, names, run, trial.recall(whole_trial.total, chosen, side))
    return replace(told, body=Split([body, told.body], shares=(66, 34)), chosen={"run": run, "side": side})


def listing(trial: Trial) -> Page:
    """Every run, under what the whole trial shows."""
    if trial.runs.empty:
        return _no_runs()
    chosen = select(trial, Filter())
    whole = whole_trial.page(trial, chosen, None)
    runs = Stack([tables.runs(trial, chosen.names), Notes([tables.legend(trial)])])
    return replace(whole, body=Stack([runs, whole.body]), assumes=phrases.assumptions(trial))

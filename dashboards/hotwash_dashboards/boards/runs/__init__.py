"""Runs: how lucky was each run?"""

from dataclasses import replace
from typing import Annotated, Literal

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.runs import amendments, one_run, tables, whole_trial
from hotwash_dashboards.boards.runs.selection import Filter, Selection, select
from hotwash_dashboards.inputs import BoardInputs, Control, between
from hotwash_dashboards.page import Notes, Page, Split, Stack

_VIEWS = (("run", "One run"), ("shots", "Its shots"), ("trial", "Whole trial"), ("journal", "Journal"))
_LISTS = (("all", "All"), ("flagged", "Flagged"))


class Inputs(BoardInputs):
    view: Annotated[Literal["run", "shots", "trial", "journal"], Control("View", "choice", _VIEWS)] = "run"
    run: Annotated[str | None, Control("Run", "text", resets=("shot", "log"))] = None
    log: str | None = None
    shot: Annotated[int | None, between(1, limits.SHOTS)] = None
    side: Annotated[Literal["blue", "red"] | None, Control("Side", "choice", phrases.SIDE_OPTIONS)] = None
    tactic: Annotated[str | None, Control("Tactic", "pick", phrases.tactic_options, resets=("run",))] = None
    scenario: Annotated[str | None, Control("Scenario", "pick", phrases.scenario_options, resets=("run",))] = None
    only: Annotated[Literal["all", "flagged"], Control("List", "choice", _LISTS, resets=("run",))] = "all"


def page(trial: Trial, inputs: Inputs) -> Page:
    if inputs.view == "journal":
        return replace(amendments.journal_page(trial), idle=("run", "side", "tactic", "scenario", "only"))
    if trial.runs.empty:
        return _no_runs(trial)
    chosen = trial.recall(select, Filter(inputs.tactic, inputs.scenario))
    if inputs.view == "trial":
        found = replace(trial.recall(whole_trial.page, chosen, inputs.side), idle=("run", "only"))
    else:
        found = _run_page(trial, inputs, chosen)
    return replace(found, assumes=trial.recall(phrases.assumptions))


def _no_runs(trial: Trial) -> Page:
    lead = "A run appears here as soon as it is in the trial's log. Or add one, or open a log."
    excluded = any(len(log.shots) for log in trial.logs.values())
    return Page(
        "Every run is excluded." if excluded else "No runs yet.",
        lead,
        idle=("run", "side", "tactic", "scenario", "only"),
    )


def _picked(trial: Trial, wanted: str | None, log: str | None, names: list[str]) -> str:
    """The newest finished run, unless one is asked for. A name that two logs share means `log`'s, or the first.

    A run is found under its name with or without its log's, since that changes as other logs come and go.
    """
    if wanted is None:
        return next((run for run in reversed(names) if run not in trial.in_progress), names[-1])
    wanted = wanted.strip()
    twins = (shown for (_, logged), shown in trial.renamed.items() if logged == wanted)
    for run in (wanted, f"{wanted} ({log})", wanted.removesuffix(f" ({log})"), *twins):
        if run in names:
            return run
    raise HotwashError(f'There is no run "{wanted}" in {"this list" if wanted in trial.runs.index else "the trial"}')


def _run_page(trial: Trial, inputs: Inputs, chosen: Selection) -> Page:
    names = chosen.flagged if inputs.only == "flagged" else chosen.names
    if not names:
        return Page("No run is flagged.", "No side's kills were far enough from what P_kill predicts.")
    run = _picked(trial, inputs.run, inputs.log, names)
    name = inputs.side or ("blue" if trial.side(run, "blue") else "red")
    told = one_run.luck_page(trial, run, name, len(chosen.finished))
    if inputs.view == "shots":
        table, place = tables.shots(trial, run, inputs.shot)
        blocks, buttons = [table], amendments.for_shot(trial, run, place)
    else:
        blocks = [tables.window(trial, names, run, trial.recall(whole_trial.total, chosen, name))]
        buttons = amendments.for_run(trial, run)
    blocks += one_run.entered(trial, run)
    if (side := trial.side(run, name)) and side.luck and not side.dice_known:
        blocks.append(amendments.covers_question(name))
    body, actions = Split([Stack(blocks), told.body], shares=(66, 34)), [*amendments.for_newest(trial, run), *buttons]
    held = {"run": run, "log": trial.log_of(run)}
    return replace(told, body=body, actions=actions, chosen={"run": run, "side": name}, held=held)


def listing(trial: Trial) -> Page:
    """Every run, under what the whole trial shows."""
    if trial.runs.empty:
        return _no_runs(trial)
    chosen = select(trial, Filter())
    whole = whole_trial.page(trial, chosen, None)
    runs = Stack([tables.runs(trial, chosen.names), Notes([tables.legend(trial)])])
    return replace(whole, body=Stack([runs, whole.body]), assumes=phrases.assumptions(trial))

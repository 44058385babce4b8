"""How the boards speak of a trial, its runs and their luck, so that they all say it the same way."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from hotwash.dice.luck import Luck
from hotwash.errors import HotwashError
from hotwash.trial.cells import ROLLED, SideName
from hotwash.trial.demo import DEMO
from hotwash_dashboards.inputs import Options
from hotwash_dashboards.page import Shots, Span, Text, Tone
from hotwash_dashboards.wording import clipped, counted, one_in, setting

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Side, Trial

SIDE_OPTIONS = (("blue", "Blue"), ("red", "Red"))

CANNOT_BLAME_DICE = "This log cannot tell a miss on the dice from a shot that never arrived."

_WITHOUT_DICE = {
    "very unlucky": "far fewer kills",
    "unlucky": "fewer kills",
    "lucky": "more kills",
    "very lucky": "far more kills",
}


def run_name(run: str) -> str:
    """ "run 7", whether the log says `7` or `Run 7`."""
    return clipped(run) if run.casefold().startswith(("run ", "run#", "run-", "run_")) else f"run {clipped(run)}"


def _options(trial: Trial, column: str, blank: str) -> Options:
    names = trial.runs.index if column == "run" else trial.runs[column].unique()
    return [("", blank), *((name, name) for name in names if name)]


def run_options(trial: Trial) -> Options:
    return trial.recall(_options, "run", "None")


def tactic_options(trial: Trial) -> Options:
    return trial.recall(_options, "tactic", "All")


def scenario_options(trial: Trial) -> Options:
    return trial.recall(_options, "scenario", "All")


def verdict_words(verdict: str, dice_known: bool) -> str:
    """The dice are never blamed, or thanked, for what the log cannot show."""
    return verdict if dice_known else _WITHOUT_DICE.get(verdict, verdict)


def tone(verdict: str) -> Tone:
    """Only the "very" verdicts get colour: a quarter of fair runs are mildly lucky or unlucky."""
    tones: dict[str, Tone] = {"very unlucky": "unlucky", "very lucky": "lucky", "ordinary": "quiet"}
    return tones.get(verdict, "strong")


def verdict_and_odds(luck: Luck, dice_known: bool) -> Text:
    if luck.verdict == "ordinary":
        return Span(luck.verdict, "quiet")
    words = f"{'▼' if luck.bad else '▲'} {verdict_words(luck.verdict, dice_known)},"
    return [Span(words, tone(luck.verdict)), " ", Span(one_in(luck.tail, ""), tone(luck.verdict))]


def tail_words(luck: Luck) -> str:
    return "this bad or worse" if luck.bad else "this good or better"


def side_of(trial: Trial, run: str, name: SideName) -> Side:
    if run not in trial.runs.index:
        raise HotwashError(f'The trial has no run "{run}"')
    if not (side := trial.side(run, name)):
        raise HotwashError(f"{name.title()} fired no shots in {run_name(run)}")
    return side


def either_way(worst: str, best: str, dice_known: bool) -> str:
    low, high = verdict_words(worst, dice_known), verdict_words(best, dice_known)
    return f"{low} either way" if low == high else f"{low} to {high}"


def annotation(side: Side) -> Text:
    """A side's luck in a few words."""
    if side.luck:
        return verdict_and_odds(side.luck, side.dice_known)
    if not side.unknown:
        return Span("no rolls", "quiet")
    could_be = f": {either_way(*side.could_be, side.dice_known)}" if side.could_be else ""
    return Span(f"{counted(side.unknown, 'shot')} unsettled{could_be}", "strong")


def sigma_band(luck: Luck, *, short: bool = False) -> str:
    if short:
        return f"≤{luck.sigmas}σ" if luck.sigmas else ">2σ"
    return f"within {luck.sigmas}σ" if luck.sigmas else "beyond 2σ"


def key(outcomes: Collection[str], dice_known: bool) -> Text:
    """What the symbols in use mean."""
    meanings = {
        "kill": "kill",
        "miss": "miss on the dice" if dice_known else "miss",
        "no-intercept": "no intercept, so no dice",
        "wasted": "wasted",
        "unknown": "unknown",
    }
    return [[Shots([each]), f" {meaning}   "] for each, meaning in meanings.items() if each in outcomes]


def assumptions(trial: Trial) -> str:
    """The P_kill that each side's rolls are scored against."""
    rolls, parts = trial.shots[trial.shots["outcome"].isin(ROLLED)], []
    for name, side in trial.settings.sides.items():
        mine = rolls[rolls["side"] == name]
        if len(mine):
            span = "–".join(dict.fromkeys(setting(round(p, 4)) for p in mine["p_kill"].agg(["min", "max"])))
            share = f" × {setting(least)} arriving" if (least := mine["arriving"].min()) < 1 else ""
            whole = " for the whole flight" if side.covers == "whole-flight" else ""
            parts.append(f"{name.title()} {span}{share}{whole}")
    return f"P_kill: {', '.join(parts)}" if parts else ""


def read_call(trial: Trial) -> str:
    """The Python that reads this trial's shots."""
    if trial.path == DEMO:
        return "from hotwash.trial.demo import DEMO\nshots = hotwash.read_log(DEMO)"
    return f"shots = hotwash.read_log({trial.path.name!r})"


def p_kill_argument(trial: Trial) -> str:
    return "" if trial.p_kill is None else f", p_kill={trial.p_kill}"

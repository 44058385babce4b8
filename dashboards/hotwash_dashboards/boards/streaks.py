"""Streaks: how likely is a streak?"""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Self

import numpy as np
from pydantic import model_validator

from hotwash import limits
from hotwash.dice.kills import bounded, in_any_run
from hotwash.dice.p_kill import Floats
from hotwash.dice.streaks import Of, StreakOdds, streak_chances, streak_odds
from hotwash_dashboards import charts
from hotwash_dashboards.inputs import BoardInputs, Control, Probability, between
from hotwash_dashboards.page import Card, Chart, Method, Page, Span, Split, Stack
from hotwash_dashboards.wording import counted, one_in, percent, sentence, setting

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial

_P_KILLS = np.arange(101) / 100


class Inputs(BoardInputs):
    p_kill: Annotated[Probability, Control("P_kill", "slider")] = 0.5
    length: Annotated[int, between(1, limits.MISSILES), Control("Streak length", "number")] = 4
    of: Annotated[Of, Control("Streak of", "choice", (("miss", "Misses"), ("kill", "Kills")))] = "miss"
    shots: Annotated[int, between(1, limits.MISSILES), Control("Shots in a run", "number")] = 16
    runs: Annotated[int, between(1, limits.RUNS), Control("Runs", "number")] = 10

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.length > self.shots:
            raise ValueError(f"A streak of {self.length} cannot happen in {counted(self.shots, 'shot')}")
        return self

    def odds(self) -> StreakOdds:
        return streak_odds(self.shots, self.length, self.p_kill, self.runs, self.of)


def page(trial: "Trial | None", inputs: Inputs) -> Page:
    odds, shots = inputs.odds(), counted(inputs.shots, "shot")
    streak = f"{counted(inputs.length, inputs.of)} in a row" if inputs.length > 1 else f"A {inputs.of}"
    these = f"These {inputs.length} shots all {inputs.of}?" if inputs.length > 1 else f"This shot a {inputs.of}?"
    cards = [
        _card(these, odds.p_these_shots, "time"),
        _card(f"{streak}, anywhere in {shots}?", odds.p_in_run, "run"),
        _card(f"In at least one of {counted(inputs.runs, 'such run')}?", odds.p_in_any_run, "trial"),
    ]
    return Page(
        headline=[f"{streak}, somewhere in {shots}: ", Span(one_in(odds.p_in_run), "accent"), "."],
        lead=f"At P_kill {setting(inputs.p_kill)}. Three questions sound alike here, and each has its own answer.",
        body=Stack([Split(cards), Split([_curves(inputs, odds), _growth(odds)], shares=(3, 2))]),
        method=Method(
            [
                "The first question names the shots in advance, so their chances multiply. The second lets the "
                "streak start anywhere: it follows the length of the current streak shot by shot, exactly. The "
                "third is one minus the chance that every run escapes it.",
                "A streak noticed after the fact is the second or third question, never the first. The dice "
                "have no memory: after any streak, the next roll is still P_kill.",
            ],
            f'hotwash.streak_odds({odds.shots}, {odds.length}, {inputs.p_kill}, runs={odds.runs}, of="{odds.of}")',
        ),
        assumes="Every shot arrives, and each roll is independent",
    )


def _card(question: str, p: float, unit: str) -> Card:
    return Card(question, percent(p), sentence(one_in(p, unit)))


def _none(streak: Floats) -> Floats:
    return bounded(1 - streak, certain=streak == 0, impossible=streak == 1)


@lru_cache(maxsize=32)
def _curve(shots: int, length: int, of: Of) -> tuple[Floats, list[str]]:
    none = _none(streak_chances(np.tile(_P_KILLS, (shots, 1)), length, of))
    return none, [f"P_kill {at}%: no streak of {length} in {percent(p)} of runs" for at, p in enumerate(none)]


def _curves(inputs: Inputs, odds: StreakOdds) -> Chart:
    data, labels = [], []
    lengths = sorted({*range(2, min(6, inputs.shots) + 1), inputs.length})
    for rank, length in enumerate(lengths):
        none, says = _curve(inputs.shots, length, inputs.of)
        tone, width = ("accent", 4) if length == inputs.length else ("quiet", 1.5)
        data.append(charts.line(_P_KILLS, none, tone, width=width, says=says))
        height, order = 0.12 + 0.76 * (rank + 0.5) / len(lengths), np.argsort(none, kind="stable")
        across = float(np.interp(height, none[order], _P_KILLS[order]))
        labels.append(charts.label(across, height, f" {length} ", tone, "on", bgcolor=charts.colour("paper")))
    data.append(charts.dots([inputs.p_kill], [1 - odds.p_in_run], "accent"))
    x = charts.axis("P_kill", 0, 1, tick0=0, dtick=0.1, tickformat=".0%")
    title = f"Chance of no {inputs.of} streak of each length in {counted(inputs.shots, 'shot')}"
    return Chart("no-streak", title, charts.figure(data, x, charts.chance_axis(), labels))


def _growth(odds: StreakOdds) -> Chart:
    most = max(2 * odds.runs, 10)
    runs = np.union1d(np.linspace(1, most, 80).round(), [odds.runs]).astype(int)
    chances = in_any_run(odds.p_in_run, runs)
    says = [f"{counted(count, 'run')}: {percent(p)}" for count, p in zip(runs, chances, strict=True)]
    beside = "below right" if odds.p_in_any_run > 0.2 else "above left" if odds.runs > 3 else "above right"
    figure = charts.figure(
        [charts.line(runs, chances, "accent", says=says), charts.dots([odds.runs], [odds.p_in_any_run], "accent")],
        charts.count_axis("runs", 0, most, ticks=5),
        charts.chance_axis(),
        [charts.label(odds.runs, odds.p_in_any_run, percent(odds.p_in_any_run), "accent", beside)],
    )
    return Chart("repeated", "Chance of the streak in at least one run", figure)

"""Two short exercises in how dice really behave."""

import numpy as np

from hotwash.dice.intuition import alternation, fly_twice, outcomes_of
from hotwash_dashboards import charts
from hotwash_dashboards.boards.unlucky.answer import taps
from hotwash_dashboards.boards.unlucky.model import Inputs
from hotwash_dashboards.page import Button, Chart, Method, Page, Set, Shots, Span, Stack
from hotwash_dashboards.wording import counted, one_in, percent, roughly, setting

_ENOUGH = 20
_RUNS, _SHOTS, _EXTREME = 24, 16, 4


def feels_random(inputs: Inputs) -> Page:
    outcomes = outcomes_of(inputs.made_up)
    buttons = taps("made_up", inputs.made_up, (("K", "Kill"), ("M", "Miss")), Shots(outcomes, "accent"))
    if len(outcomes) < _ENOUGH:
        lead = f"Make them feel random, as if P_kill were 50%. {_ENOUGH - len(outcomes)} to go."
        return Page(f"Make up {_ENOUGH} shots.", lead, Stack([buttons]))
    found = alternation(inputs.made_up)
    many = found.rate >= 0.5
    tail, switches = found.p_as_many if many else found.p_as_few, np.arange(found.shots)
    shaded = switches >= found.switches if many else switches <= found.switches
    says = [f"{counted(count, 'switch')}: {percent(p)}" for count, p in enumerate(found.chances)]
    bars = charts.bars(
        switches / (found.shots - 1), found.chances, ["accent" if s else "bar" for s in shaded], says=says
    )
    top = found.chances.max()
    figure = charts.figure(
        [bars],
        charts.axis(
            "how often the next shot differs from the last", -0.04, 1.04, tickformat=".0%", tick0=0, dtick=0.25
        ),
        charts.axis("", -0.02 * top, 1.2 * top, visible=False),
        [charts.label(found.rate, found.chances[found.switches], "you", "accent")],
    )
    return Page(
        ["You switched ", Span(roughly(found.rate), "accent"), " of the time. Real dice average 50%."],
        f"They switch this {'often' if many else 'seldom'} {one_in(tail, 'time')}. Your longest streak was "
        f"{found.longest_streak}. People tend to switch 70% to 80% of the time, so real streaks feel wrong.",
        Stack([buttons, Chart("switches", f"What real dice do in {found.shots} shots", figure)]),
        Method(
            ["At P_kill 50%, each shot differs from the one before half the time, whatever came earlier."],
            f"hotwash.alternation({inputs.made_up!r}).rate",
        ),
    )


def regression(inputs: Inputs, p_kill: float) -> Page:
    seed = inputs.seed + inputs.again
    kills = fly_twice(_RUNS, _SHOTS, p_kill, seed)
    worst, best = kills[:_EXTREME], kills[-_EXTREME:]
    spread = np.linspace(-0.25, 0.25, _RUNS)[:, None]  # so that equal runs do not hide each other
    drawn = kills + spread
    groups = (
        (drawn[_EXTREME:-_EXTREME], "bar", 1.5),
        (drawn[:_EXTREME], "unlucky", 3),
        (drawn[-_EXTREME:], "lucky", 3),
    )
    data = []
    for rows, tone, width in groups:
        gaps = np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()
        data.append(charts.line(np.tile([0, 1, 1], len(rows)), gaps, tone, width=width))
    average = _SHOTS * p_kill
    data.append(charts.line([0, 1], [average, average], "ink", width=1.5, dash="dash"))
    labels = [
        charts.label(0, best[:, 0].mean(), f"▲ best {_EXTREME}", "lucky", "above left"),
        charts.label(0, worst[:, 0].mean(), f"▼ worst {_EXTREME}", "unlucky", "below left"),
        charts.label(1, average, "what P_kill gives", "ink", "right"),
    ]
    x = charts.axis("", -0.12, 1.17, tickmode="array", tickvals=[0, 1], ticktext=["first flight", "second flight"])
    y = charts.count_axis("kills", max(kills.min() - 1.5, -0.5), kills.max() + 1.5)
    return Page(
        f"Flown again, {np.sum(best[:, 1] < best[:, 0])} of the best {_EXTREME} got worse, "
        f"and {np.sum(worst[:, 1] > worst[:, 0])} of the worst {_EXTREME} got better.",
        f"Only the dice changed: {_RUNS} equal crews flew twice, with {_SHOTS} shots at P_kill {setting(p_kill)}.",
        Chart("regression", "Each line is one simulated crew", charts.figure(data, x, y, labels)),
        Method(
            [
                "The best runs were best because their dice were good, and dice do not stay good. So praise seems to "
                "make a crew worse, and a new tactic after a bad run seems to help. That is regression to the mean.",
            ],
            f"from hotwash.dice.intuition import fly_twice\nfly_twice({_RUNS}, {_SHOTS}, {p_kill}, seed={seed})",
        ),
        assumes="Simulated dice, not the trial's runs",
        actions=[Button("Fly them again", Set({"again": (inputs.again + 1) % 1000}), key="f")],
    )

"""The five questions that the board asks of its loadouts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np

from hotwash import limits
from hotwash.dice.engagement import Engagement
from hotwash.dice.loadout_comparison import rank_loadouts, safest
from hotwash.dice.loadouts import MOST_MISSILES, Loadout
from hotwash_dashboards import charts
from hotwash_dashboards.boards.loadouts import figures
from hotwash_dashboards.boards.names import told_apart
from hotwash_dashboards.page import Block, Chart, Span, Split, Text
from hotwash_dashboards.wording import all_of, counted, listed, one_in, percent, roughly, setting, signed

_CLOSE = 0.02
_ranking = lru_cache(maxsize=8)(rank_loadouts)


@dataclass(frozen=True)
class Question:
    stated: tuple[Loadout, ...]
    shift: float
    targets: int
    confidence: float

    @cached_property
    def loadouts(self) -> list[Loadout]:
        return [loadout.shifted(self.shift) for loadout in self.stated]

    @cached_property
    def results(self) -> list[Engagement]:
        return [loadout.against(self.targets) for loadout in self.loadouts]

    @property
    def chances(self) -> list[float]:
        return [result.p_success for result in self.results]

    @property
    def names(self) -> list[str]:
        return told_apart([loadout.name for loadout in self.stated], 18)

    @property
    def raid(self) -> str:
        return all_of(self.targets, "target")


@dataclass(frozen=True)
class Answer:
    headline: Text
    lead: str
    columns: Mapping[str, Sequence[str]]
    charts: Block


def _safest(q: Question) -> Text:
    best = safest(q.chances)
    chance, name = q.chances[best[0]], q.names[best[0]]
    if not chance:
        return f"No loadout here can stop {q.raid}."
    stops: list[Text] = [f"{q.raid} ", Span(roughly(chance), "accent"), " of the time."]
    if len(best) > 1:
        return [f"{listed([f'“{q.names[each]}”' for each in best])} each stop ", *stops]
    if len(q.names) == 1:
        return [f"“{name}” stops ", *stops]
    second, rival = sorted(zip(q.chances, q.names, strict=True))[-2]
    if chance - second < _CLOSE and 1 - second < 2 * (1 - chance):
        both = Span(f"{percent(chance)} and {percent(second)}", "accent")
        return [f"“{name}” and “{rival}” are close: no leaker ", both, " of the time."]
    return [f"“{name}” is safest: it stops ", *stops]


def raid(q: Question) -> Answer:
    most = min(max(q.targets + 4, 8), limits.TARGETS)
    leaks = [f"{one_in(each.at_least(1))} with “{name}”" for name, each in zip(q.names, q.results, strict=True)]
    by_raid = [loadout.success_by_raid(most)[1:] for loadout in q.loadouts]
    marks = [figures.upright(q.targets), *figures.marks([q.targets] * len(q.names), q.chances)]
    sizes = figures.curves(q.names, np.arange(1, most + 1), by_raid, charts.count_axis("targets", 1, most, 12), marks)
    last = min(q.targets, 3 if len(q.names) < 4 else 2)
    ticks = [*map(str, range(last)), f"{last}+" if last < q.targets else str(last)]
    leakers = figures.panels(
        q.names, ticks, [[*each.leakers[:last], each.at_least(last)] for each in q.results], "leakers"
    )
    return Answer(
        _safest(q),
        f"Something gets through in {listed(leaks)}.",
        {"No leaker": list(map(percent, q.chances)), "2+ leakers": [percent(each.at_least(2)) for each in q.results]},
        Split(
            [
                Chart("raid", "Chance of no leaker", sizes),
                Chart("leakers", f"How many of {q.targets} get through", leakers),
            ]
        ),
    )


def needed(q: Question) -> Answer:
    needs = [loadout.missiles_needed(q.targets, q.confidence) for loadout in q.loadouts]
    sure, carried = setting(q.confidence), [loadout.missiles for loadout in q.loadouts]
    most = max(*carried, *filter(None, needs)) + 2
    chances = [loadout.success_by_missiles(q.targets, most) for loadout in q.loadouts]
    marks = figures.marks(carried, q.chances)
    figure = figures.curves(
        q.names,
        np.arange(most + 1),
        chances,
        charts.count_axis("missiles (a dot marks those carried)", 0, most, 16),
        [figures.level(0, most, q.confidence), *marks],
        [charts.label(0, q.confidence, f"{sure} sure", "ink", "below right" if q.confidence > 0.2 else "above right")],
    )
    raids = [loadout.largest_raid(q.confidence) for loadout in q.loadouts]
    headline: Text = f"Even with {MOST_MISSILES} missiles, “{q.names[0]}” is not {sure} sure to stop {q.raid}."
    if needs[0] is not None:
        count = Span(counted(needs[0], "missile"), "accent")
        raid = counted(q.targets, "target")
        headline = [f"To be {sure} sure against {raid}, “{q.names[0]}” needs ", count, f". It has {carried[0]}."]

    def aircraft(loadout: Loadout, need: int) -> str:
        return f" ({ceil(need * loadout.aircraft / loadout.missiles)} aircraft)" if loadout.aircraft > 1 else ""

    said = [f"{n}{aircraft(each, n)}" if n else "out of reach" for each, n in zip(q.loadouts, needs, strict=True)]
    largest = listed([f"{size} for “{name}”" for size, name in zip(raids, q.names, strict=True)])
    return Answer(
        headline,
        f"The largest raid that each is {sure} sure to stop: {largest}.",
        {"Missiles needed": said, "Largest raid": list(map(str, raids))},
        Chart("needed", f"Chance of stopping {q.raid}", figure),
    )


def break_even(q: Question) -> Answer:
    goal, first = q.chances[0], q.names[0]
    evens = [loadout.break_even(q.targets, goal) for loadout in q.loadouts]
    grid = np.linspace(0, 1, 51)
    figure = figures.curves(
        q.names,
        grid,
        [loadout.success_by_p_kill(q.targets, grid) for loadout in q.loadouts],
        charts.axis("P_kill of every missile", 0, 1, tickformat=".0%", dtick=0.1),
        [figures.level(0, 1, goal), *figures.marks(evens, [goal] * len(evens))],
        [charts.label(0, goal, f"to match: {roughly(goal)}", "ink", "below right" if goal > 0.2 else "above right")],
    )
    headline: Text = "Add a second loadout to see where it breaks even."
    if not goal:
        headline = f"“{first}” cannot stop {q.raid}, so there is nothing to match."
    elif len(evens) > 1 and evens[1] is None:
        headline = f"No P_kill lets “{q.names[1]}” match “{first}”."
    elif len(evens) > 1 and evens[1] is not None:
        count = counted(q.loadouts[1].missiles, "missile")
        headline = [
            f"With {count}, “{q.names[1]}” matches “{first}” at P_kill ",
            Span(percent(evens[1], 1), "accent"),
            ".",
        ]
    return Answer(
        headline,
        f"“{first}” stops {q.raid} {percent(goal)} of the time. A dot marks the P_kill that would equal that.",
        {
            "No leaker": list(map(percent, q.chances)),
            "Breaks even at": ["never" if p is None else percent(p, 1) for p in evens],
        },
        Chart("break-even", f"Chance of stopping {q.raid}", figure),
    )


def bad_start(q: Question) -> Answer:
    starts = [[loadout.after_misses(q.targets, misses) for misses in range(5)] for loadout in q.loadouts]
    worst = next(start for start in reversed(starts[0]) if start.p_success is not None)
    left = Span(roughly(worst.p_success or 0), "accent")
    after = f"After {counted(worst.misses, 'opening miss')}, “{q.names[0]}” stops {q.raid} "
    headline: Text = [after, left, " of the time."] if worst.misses else f"“{q.names[0]}” cannot open with a miss."
    figure = figures.panels(
        q.names, list("01234"), [[each.p_success for each in row] for row in starts], "opening misses"
    )
    return Answer(
        headline if q.chances[0] else f"“{q.names[0]}” cannot stop {q.raid}, however it starts.",
        f"Before the first shot it was {roughly(q.chances[0])}. Such a start comes in {one_in(worst.chance)}, "
        "counting shots that never arrive."
        if worst.misses
        else "Its first missile always kills.",
        {
            "4 opening misses": [one_in(row[4].chance) for row in starts],
            "Then no leaker": ["–" if row[4].p_success is None else percent(row[4].p_success) for row in starts],
        },
        Chart("bad-start", f"Chance of still stopping {q.raid}", figure),
    )


def ranking(q: Question) -> Answer:
    found = _ranking(q.stated, q.targets)
    points, leads, now = np.array(found.shifts) * 100, found.leads, q.shift * 100
    leaders = list(dict.fromkeys(q.names[place] for place, _, _ in leads))
    headline: Text = "Add a loadout that differs, to see a ranking."
    if len(leaders) > 1:
        headline = [
            "The ranking ",
            Span("depends on P_kill", "accent"),
            f": {listed([f'“{n}”' for n in leaders])} each lead.",
        ]
    elif leaders and len(q.names) > 1:
        holds = "The ranking holds" if found.survives else "Only the lead holds"
        headline = [
            Span(holds, "accent"),
            f": “{leaders[0]}” is unbeaten with P_kill {points[-1]:.0f} points either way.",
        ]
    elif len(q.names) > 1:
        headline = "No loadout leads alone at any of these values of P_kill."
    marks = [figures.upright(now), *figures.marks([now] * len(q.names), q.chances)] if abs(now) <= points[-1] else []
    axis = charts.axis("points added to every stated P_kill", points[0], points[-1], dtick=10)

    def stretch(low: float, high: float) -> str:
        return " to ".join(dict.fromkeys(signed(end * 100, 0) for end in (low, high)))

    where = [", ".join(stretch(*ends) for at, *ends in leads if at == place) for place in range(len(q.names))]
    return Answer(
        headline,
        f"Against {counted(q.targets, 'target')}, if every P_kill is out by the same number of points.",
        {"No leaker": list(map(percent, q.chances)), "Leads at (points)": [each or "none" for each in where]},
        Chart("ranking", f"Chance of stopping {q.raid}", figures.curves(q.names, points, found.p_success, axis, marks)),
    )

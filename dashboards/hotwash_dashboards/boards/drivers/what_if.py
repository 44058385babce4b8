"""What follows from seeing some states, beside what follows from causing them."""

from collections.abc import Mapping

from hotwash.studies.drivers import Drivers, WhatIf
from hotwash.studies.network import Estimate
from hotwash.trial.studies.drivers_choices import column_named
from hotwash_dashboards.boards.drivers import figures
from hotwash_dashboards.boards.drivers.showing import Showing, interval
from hotwash_dashboards.boards.names import told_apart
from hotwash_dashboards.page import (
    Block,
    Button,
    Chart,
    Column,
    Field,
    Form,
    Notes,
    Page,
    Row,
    Set,
    Span,
    Split,
    Stack,
    Table,
    Text,
)
from hotwash_dashboards.wording import all_of, clipped, listed, percent, roughly

_METHOD = [
    "Seeing keeps the runs in which those states came about by themselves, so it also reflects whatever led to them. "
    "Doing cuts the arcs into them and sets them by force, in every run. Both are exact sums over the network.",
    "The 95% intervals come from 400 Bayesian bootstrap draws of the network's tables. They take its arcs and bins "
    "as right. Doing also assumes that every common cause is a column of the batch.",
]
_ACROSS = 4
_MOST_GUESSED = 0.5


def spelt(found: Drivers, asked: Mapping[str, str]) -> dict[str, str]:
    """With names and states as the network has them."""
    named = {column_named(name, found.names): state for name, state in asked.items()}
    return {name: found.variables[name].states[found.state(name, state)] for name, state in named.items()}


def _picker(s: Showing, given: Mapping[str, str], target: str) -> Table:
    rows = []
    for name, variable in s.found.variables.items():
        others = {other: state for other, state in given.items() if other != name}
        buttons = [
            Button(
                label,
                Set({"given": others if given.get(name) == state else {**others, name: state}}),
                given.get(name) == state,
            )
            for state, label in zip(variable.states, told_apart(variable.states, 17), strict=True)
        ]
        for at in range(0, len(buttons) * (name != target), _ACROSS):
            rows.append(Row([name * (not at), *[*buttons[at : at + _ACROSS], "", "", ""][:_ACROSS]]))
    return Table("states", [Column("What if", "name"), *[Column("")] * _ACROSS], rows)


def _said(s: Showing, answer: WhatIf, state: str, event: str, given: Mapping[str, str]) -> tuple[Text, str]:
    before, doing = answer.before[state], answer.doing[state]
    if not given:
        return [f"{event} in ", Span(roughly(before.value), "accent"), " of runs."], "Pick a state to ask what if."
    states = listed([f"{s.short[name]} is {clipped(each)}" for name, each in given.items()])
    states = states if len(states) <= 70 else f"{all_of(len(given), 'pick')} {'hold' if len(given) > 1 else 'holds'}"
    if not answer.seeing:
        return f"That is impossible: in no run is it true that {states}.", "Unpick a state, or pick another."
    seeing = Span(roughly(answer.seeing[state].value), "strong")
    if answer.guessed > _MOST_GUESSED:
        return [f"Where {states}, {event} in ", seeing, " of runs."], "The runs cannot say what forcing it would do."
    same = abs(answer.seeing[state].value - doing.value) < 0.005
    return (
        [
            f"{event} in ",
            seeing,
            f" of runs where {states}, and ",
            Span(roughly(doing.value), "accent"),
            " if you force that.",
        ],
        f"It is {roughly(before.value)} over all runs. "
        + (
            "Here seeing and doing agree."
            if same
            else "Seeing differs from doing, since it also tells of what led there."
        ),
    )


def page(s: Showing, asked: Mapping[str, str], about: str = "", state: str = "") -> Page:
    found = s.found
    target = column_named(about, found.names) if about else found.plan.outcome
    given = {name: each for name, each in spelt(found, asked).items() if name != target}
    states = found.variables[target].states
    state = states[found.state(target, state)] if state else s.goal if target == found.plan.outcome else states[-1]
    answer, event = found.what_if(given, target), f"{s.short[target]} is {clipped(state)}"
    shown = {"All runs": answer.before}
    if given:
        known = answer.seeing and answer.guessed <= _MOST_GUESSED
        shown |= {"Seeing": answer.seeing or {}, "Doing" + " *" * bool(answer.doubts): answer.doing if known else {}}

    def bar(title: str, chance: Estimate | None, tone: str) -> tuple[str, Estimate | None, str]:
        return f"{title}: {f'{percent(chance.value, 1)} ({interval(chance)})' if chance else 'no answer'}", chance, tone

    bars = [
        bar(title, each.get(state), tone)
        for (title, each), tone in zip(shown.items(), ("bar", "quiet", "accent"), strict=False)
    ]
    result: list[Block] = [Chart("what-if", f"Chance that {event}, with its 95% interval", figures.chances(bars))]
    if len(states) > 2 or not s.live:
        rows = [
            Row(
                [each, *(percent(column[each].value, 1) if column else "–" for column in shown.values())],
                Set({"state": each}),
                picked=each == state,
            )
            for each in states
        ]
        result.append(
            Table("chances", [Column(s.short[target], "name"), *(Column(title, "number") for title in shown)], rows)
        )
    notes = []
    if answer.seeing and answer.doubts:
        arcs = listed(
            [f"{s.short[a]} – {s.short[b]}" for a, b in answer.doubts[:2]] + ["more"] * (len(answer.doubts) > 2)
        )
        notes.append(f"* Doing rests on an arc whose direction the runs cannot give: {arcs}. Tiers can settle it.")
    if answer.seeing and answer.guessed >= 0.01:
        notes.append(f"{roughly(answer.guessed)} of doing rests on combinations that no run had.")
    result += [Notes([Span(note, "strong") for note in notes])] * bool(notes)
    headline, lead = _said(s, answer, state, event, given)
    if answer.seeing and answer.doubts and answer.guessed <= _MOST_GUESSED:
        headline = [headline, "*"]
    choose = Field("about", "Variable", "pick", target, options=[(name, name) for name in found.names], wide=True)
    return Page(
        headline,
        f"{lead} {s.caution}".strip(),
        Split([_picker(s, given, target), Stack(result)], [1.35, 1])
        if s.live
        else Stack([Split(result[:2]), *result[2:]]),
        s.method(_METHOD, f"what_if({given!r}, {target!r})"),
        assumes=s.assumes("Doing assumes that no common cause is missing"),
        actions=[
            Button("Ask about…", Set({"state": None}, form=Form("Show the effect on", [choose], "Show"))),
            Button("Clear", Set({"given": None}) if given else None),
        ],
    )


def most_misleading(s: Showing) -> dict[str, str]:
    """The state of a cause of the outcome for which seeing is furthest from doing, first those of opposite sign."""
    found, goal = s.found, s.goal
    outcome = found.place(found.plan.outcome)

    def misleads(given: dict[str, str]) -> tuple[bool, float]:
        answer = found.what_if(given)
        if not answer.seeing or answer.doubts or answer.guessed >= 0.01:
            return False, -1
        before, seeing, doing = (each[goal] for each in (answer.before, answer.seeing, answer.doing))
        low, high = sorted([seeing, doing])
        return low.high < before.value < high.low, round(high.value - low.value, 9)

    causes = [found.names[at] for at in found.network.ancestors([outcome]) - {outcome}]
    states = [
        {name: state}
        for name in sorted(causes, key=found.influence.__getitem__)[::-1][:12]
        for state in found.variables[name].states
    ]
    return max(states, key=misleads, default={})

"""What follows from seeing some states, beside what follows from causing them."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt

from hotwash.studies.drivers.model import Drivers, WhatIf
from hotwash.studies.drivers.network import Estimate
from hotwash.trial.studies.drivers.choices import column_named
from hotwash_dashboards.boards.drivers import figures
from hotwash_dashboards.boards.drivers.showing import Showing
from hotwash_dashboards.boards.names import told_apart
from hotwash_dashboards.page import (
    Block,
    Button,
    Buttons,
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
from hotwash_dashboards.wording import all_of, clipped, counted, listed, percent, roughly

_METHOD = [
    "Seeing keeps the runs in which those states came about by themselves, so it also reflects whatever led to them. "
    "Doing cuts the arcs into them and sets them by force, in every run. Both are exact sums over the network.",
    "The 95% intervals come from 400 Bayesian bootstrap draws of the network's tables. They take its arcs and bins "
    "as right. Doing also assumes that every common cause is a column of the batch.",
    "Seeing is checked against a plain count of the runs, and a note says when they are three standard errors apart.",
]
_SUGGESTED = 8
_MOST_GUESSED = 0.5


def _in_full(chance: Estimate) -> str:
    return "{} ({} to {})".format(*(percent(each, 1) for each in chance))


def spelt(found: Drivers, asked: Mapping[str, str]) -> dict[str, str]:
    """With names and states as the network has them."""
    named = {column_named(name, [*found.names, *found.left_out]): state for name, state in asked.items()}
    return {name: found.spelling(name, state) for name, state in named.items()}


def _picker(s: Showing, given: Mapping[str, str], target: str) -> Stack:
    rows = []
    for name, short in zip(s.found.names, told_apart(s.found.names, 16), strict=True):
        states = s.found.variables[name].states
        others = {other: state for other, state in given.items() if other != name}
        buttons = [
            Button(
                label,
                Set({"given": others if given.get(name) == state else {**others, name: state}}),
                given.get(name) == state,
            )
            for state, label in zip(states, told_apart(states, 20), strict=True)
        ]
        rows += [Split([Buttons([], short), Buttons(buttons)], [1, 3.6])] * (name != target)
    return Stack(rows)


@lru_cache(maxsize=8)
def _misleading(found: Drivers, target: str, state: str) -> list[tuple[str, str, Estimate, Estimate]]:
    """States of the target's causes, with seeing and doing: furthest apart first, led by those of opposite sign."""
    at, pairs = found.place(target), []
    before = found.what_if({}, target).before[state].value
    causes = [found.names[each] for each in found.network.ancestors([at]) - {at}]
    for name in sorted(causes, key=lambda name: -found.influence.get(name, found.entropy))[:12]:
        for each in found.variables[name].states:
            answer = found.what_if({name: each}, target)
            if answer.seeing and not answer.doubts and answer.guessed < 0.01:
                pairs.append((name, each, answer.seeing[state], answer.doing[state]))

    def misleads(pair: tuple[str, str, Estimate, Estimate]) -> tuple[bool, float]:
        low, high = sorted(pair[2:])
        return low.high < before < high.low, round(high.value - low.value, 9)

    return sorted(pairs, key=misleads, reverse=True)


def most_misleading(s: Showing) -> dict[str, str]:
    return {name: state for name, state, *_ in _misleading(s.found, s.found.plan.outcome, s.watched)[:1]}


def _suggestions(s: Showing, target: str, state: str) -> list[Block]:
    rows = [
        Row(
            [f"{clipped(name, 16)}: {clipped(each, 16)}", *(_in_full(one) for one in (seeing, doing))],
            Set({"given": {name: each}}),
        )
        for name, each, seeing, doing in _misleading(s.found, target, state)[:_SUGGESTED]
        if abs(seeing.value - doing.value) >= 0.01
    ]
    columns = [Column("Try one"), Column("Seeing (95%)", "number"), Column("Doing (95%)", "number")]
    return [Table("suggested", columns, rows, "Where seeing misleads most")] * bool(rows)


def _said(s: Showing, answer: WhatIf, state: str, event: str, given: Mapping[str, str]) -> tuple[Text, str]:
    chance, before, doing = f"The chance of {event} is ", answer.before[state].value, answer.doing[state].value
    if not given:
        lead = "Pick a state, to compare seeing it happen with making it happen."
        return [chance, Span(_in_full(answer.before[state]), "accent"), " over all runs."], lead
    states = listed([s.named(name, each) for name, each in given.items()])
    states = states if len(states) <= 70 else all_of(len(given), "pick")
    if not answer.seeing:
        return f"That is impossible: no run has {states}.", "Unpick a state, or pick another."
    seeing, forced = roughly(answer.seeing[state].value), f"you force {'them' if len(given) > 1 else 'it'}."
    seen: list[Text] = [chance, Span(seeing, "strong"), f" when you see {states}"]
    if answer.guessed > _MOST_GUESSED:
        return [*seen, "."], f"The runs cannot say what happens if {forced}"
    same = seeing == roughly(doing) or abs(answer.seeing[state].value - doing) < 0.005
    return (
        [*seen, ", and " if same else ", but ", Span(roughly(doing), "accent"), f" when {forced}"],
        f"It is {roughly(before)} over all runs. "
        + ("Here seeing and doing agree." if same else "Seeing a state also tells you about whatever led to it."),
    )


def _notes(s: Showing, answer: WhatIf, state: str) -> list[str]:
    if not answer.seeing:
        return []
    notes, runs, seeing = [], sum(answer.counted.values()), answer.seeing[state].value
    share = answer.counted[state] / max(runs, 1)
    if not runs:
        notes.append("No run has these states together, so the network is reaching past the batch.")
    elif abs(share - seeing) > max(3 * sqrt(seeing * (1 - seeing) / runs), 0.01, 2 / runs):
        notes.append(f"Counting the {counted(runs, 'such run')} gives {roughly(share)}. Try finer bins or tiers.")
    if answer.doubts:
        arcs = [f"{s.short[a]} – {s.short[b]}" for a, b in answer.doubts[:2]] + ["more"] * (len(answer.doubts) > 2)
        notes.append(
            f"* Doing rests on an arc whose direction the runs cannot give: {listed(arcs)}. Tiers can settle it."
        )
    if answer.guessed >= 0.01:
        notes.append(f"{roughly(answer.guessed)} of doing rests on combinations that no run had.")
    return notes


def page(s: Showing, asked: Mapping[str, str], about: str = "", state: str = "") -> Page:
    found = s.found
    target = column_named(about, found.names) if about else found.plan.outcome
    given = {name: each for name, each in spelt(found, asked).items() if name != target}
    states = found.variables[target].states
    usual = states[found.variables[target].shares.argmax() if len(states) > 2 else -1]
    state = found.spelling(target, state) if state else s.watched if target == found.plan.outcome else usual
    answer, event = found.what_if(given, target), s.event(target, state)
    shown = {"All runs": answer.before}
    if given:
        known = answer.seeing and answer.guessed <= _MOST_GUESSED
        shown |= {"Seeing": answer.seeing or {}, "Doing" + " *" * bool(answer.doubts): answer.doing if known else {}}

    def bar(title: str, chance: Estimate | None, tone: str) -> tuple[str, Estimate | None, str]:
        return f"{title}: {_in_full(chance) if chance else 'no answer'}", chance, tone

    bars = [
        bar(title, each.get(state), tone)
        for (title, each), tone in zip(shown.items(), ("bar", "quiet", "accent"), strict=False)
    ]
    result: list[Block] = [Chart("what-if", f"Chance of {event}, with its 95% interval", figures.chances(bars))]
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
    if not given:
        result[:1] = _suggestions(s, target, state) or result[:1]
    notes = _notes(s, answer, state)
    result += [Notes([Span(note, "strong") for note in notes])] * bool(notes)
    headline, lead = _said(s, answer, state, event, given)
    if answer.seeing and answer.doubts and answer.guessed <= _MOST_GUESSED:
        headline = [headline, "*"]
    choose = Field("about", "Variable", "pick", target, options=[(name, name) for name in found.names], wide=True)
    return Page(
        headline,
        f"{lead} {s.caution}".strip(),
        Split([_picker(s, given, target), Stack(result)], [1.05, 1])
        if s.live
        else Stack([Split(result[:2]), *result[2:]]),
        s.method(_METHOD, f"what_if({given!r}, {target!r})"),
        assumes=s.assumes("Doing assumes that no common cause is missing"),
        actions=[
            Button("Ask about…", Set({"state": None}, form=Form("Show the effect on", [choose], "Show"))),
            Button("Clear", Set({"given": None}) if given else None),
        ],
    )

"""The options ranked under the user's weights, and how far each weight can move."""

from dataclasses import replace
from math import floor, log10

from hotwash.errors import HotwashError
from hotwash.studies.network import Estimate
from hotwash.studies.network_bins import number
from hotwash.studies.network_utility import Ranking, Switch
from hotwash.trial.studies.drivers_choices import Choices
from hotwash_dashboards.boards.drivers import figures, forms
from hotwash_dashboards.boards.drivers.showing import Showing
from hotwash_dashboards.boards.names import in_cells, told_apart
from hotwash_dashboards.page import Button, Chart, Column, Page, Row, Set, Span, Split, Stack, Table, Text
from hotwash_dashboards.wording import decimal, listed

_METHOD = [
    "Each option is set by force, and the network gives every weighted variable's expected value. A bin is worth the "
    "mean of its runs, or its mid-point. Yes is 1 and no is 0. Utility is the sum of those values times their weights.",
    "The 95% intervals come from 400 Bayesian bootstrap draws of the network's tables. An option is too close to call "
    "if the interval of its gap reaches 0, or if its own runs average more than the leader's. Utility is linear in "
    "each weight, so the point where another option draws level is exact, with the other weights held.",
]
_MOST_DRAWN = 8


def weights_of(s: Showing) -> dict[str, float]:
    """With none given, success is worth 100. An outcome that is an amount may be good or bad, so it gets none."""
    outcome = s.found.variables[s.found.plan.outcome]
    usual = {outcome.name: 100.0} if outcome.edges is None or outcome.states == ("0", "1") else {}
    return dict(Choices(weights=s.choices.weights).spelt_as(s.found.names).weights) or usual


def _goal(s: Showing) -> str | None:
    """Where it is not simply yes."""
    outcome = s.found.variables[s.found.plan.outcome]
    return s.goal if outcome.edges is None and (s.choices.goal or outcome.means is None) else None


def ranking(s: Showing) -> Ranking:
    return s.found.rank(weights_of(s), goal=_goal(s), middles=s.choices.values == "middles")


def page(s: Showing) -> Page:
    found = s.found
    weighable = [
        s.short[name]
        for name, each in found.variables.items()
        if name != found.plan.option and (each.means is not None or name == found.plan.outcome)
    ]
    choices = s.choices
    try:
        choices = replace(choices, weights=tuple(weights_of(s).items()))
        shown = _ranked(s, ranking(s))
    except HotwashError as error:
        shown = Page(f"{error}.")
    return replace(shown, actions=[Button("Weights…", forms.weights(choices, weighable))])


def _ranked(s: Showing, found: Ranking) -> Page:
    best, second = found.options[:2]
    names = [each.name for each in found.options]
    short = dict(zip(names, told_apart(names), strict=True))
    width = max(each.utility.high - each.utility.low for each in found.options)
    places = min(max(1 - floor(log10(width or 1)), 0), 8)

    def said(value: Estimate) -> str:
        return "{} ({} to {})".format(*(decimal(each, places) for each in value))

    rows = [
        Row([name, said(each.utility), "–" if each is best else said(each.behind), decimal(each.observed, places)])
        for name, each in zip(in_cells(names, list(short.values())), found.options, strict=True)
    ]
    titles = ("Utility (95%)", "Behind by (95%)", "Its runs' mean")
    columns = [Column(s.short[s.found.plan.option or ""], "name"), *(Column(title, "number") for title in titles)]
    headline: Text = [Span(short[best.name], "accent"), f" is best under these weights, by {said(second.behind)}."]
    lead = f"Next is {short[second.name]}."
    if found.close:
        tied = [short[name] for name in (best.name, *found.close)]
        headline = [
            Span("Too close to call", "accent"),
            f" between {listed(tied) if len(tied) <= 3 else f'{len(tied)} options'}.",
        ]
        lead = f"{short[best.name]} leads by {said(second.behind)}."
    own = max(found.options, key=lambda each: each.observed)
    if own is not best and round(own.behind.low, places + 3) > 0:
        headline = f"No call: the network puts {short[best.name]} first, but the runs' own means put {short[own.name]}."
        lead = "The network has missed something. Set tiers or finer bins, or try the other learner."
    elif any(abs(each.observed - each.utility.value) > width for each in found.options):
        lead += " The network's utilities stray from the runs' own means: try tiers or finer bins."
    drawn = found.options[:_MOST_DRAWN]
    leading = [each is best or each.name in found.close for each in drawn]
    title = "Utility, with its 95% interval" + f": the best {_MOST_DRAWN}" * (len(names) > _MOST_DRAWN)
    chart = Chart("options", title, figures.utilities(names[:_MOST_DRAWN], [each.utility for each in drawn], leading))
    table = Table("options", columns, rows, style="short" if len(rows) <= 4 else "list")
    more = f", goal={_goal(s)!r}" * bool(_goal(s)) + ", middles=True" * (s.choices.values == "middles")
    return Page(
        headline,
        f"{lead} {s.caution}".strip(),
        Split([Stack([table, _weights(s, found, short)]), chart], [1.7, 1]),
        s.method(_METHOD, f"rank({found.weights}{more})"),
        assumes="A weight is your judgement of what one more is worth",
    )


def _weights(s: Showing, found: Ranking, short: dict[str, str]) -> Table:
    def step(name: str, sign: int) -> Button:
        weight = found.weights[name]
        size = 10 ** floor(log10(abs(weight + sign * abs(weight) * 1e-9) / 2)) if weight else 1
        moved = {**found.weights, name: float(f"{weight + sign * size:.10g}")}
        return Button("+" if sign > 0 else "−", Set({"weights": moved}) if any(moved.values()) else None)

    def switch(at: Switch | None) -> Text:
        return (
            [Span(number(float(f"{at.weight:.3g}")), "strong"), Span(f": {short[at.winner]}", "quiet")]
            if at
            else "never"
        )

    goal = {s.found.plan.outcome: f" is {s.goal}"} if _goal(s) else {}
    rows = [
        Row(
            [
                name + goal.get(name, ""),
                number(weight),
                step(name, -1),
                step(name, 1),
                *map(switch, found.switches[name]),
            ]
        )
        for name, weight in found.weights.items()
    ]
    columns = [Column("Variable", "name"), Column("Weight", "number"), Column(""), Column("")]
    return Table("weights", [*columns, Column("Lead changes below"), Column("or above")], rows)

"""What the scoreboard says, how much of that the dice gave, and what is left."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hotwash.errors import HotwashError
from hotwash.trial.demo import DEMO
from hotwash.trial.snapshot import Trial
from hotwash.trial.tactic_pairs import Pair
from hotwash.trial.tactics import Comparison, PerRun, Tactic, compare_tactics
from hotwash_dashboards import charts
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.names import in_cells, told_apart
from hotwash_dashboards.boards.tactics import verdict
from hotwash_dashboards.page import Block, Chart, Column, Method, Notes, Page, Row, Set, Span, Split, Stack, Table, Text
from hotwash_dashboards.wording import all_of, clipped, counted, decimal, percent, signed

_FEW_TACTICS, _MOST_NEXT, _FEW_DOTS = 4, 12, 60


def page(trial: Trial, number: int | None) -> Page:
    names = [each.tactic for each in trial.recall(compare_tactics).tactics]
    short = told_apart(names)
    found = _renamed(trial.recall(compare_tactics), dict(zip(names, short, strict=True)))
    notes = verdict.cautions(trial, found)
    if not found.tactics:
        lead = "Give each run its tactic, in the log's tactic column or as you add it. The planner needs no runs."
        return Page("No run has a tactic yet." if found.flown else "No finished runs yet.", lead, Notes(notes))
    if number is not None and number > len(found.pairs):
        raise HotwashError(f"There is no pair {number}: the trial has {counted(len(found.pairs), 'pair')} of tactics")
    pair = found.pairs[number - 1] if number else min(found.pairs, key=lambda p: (not p.better, p.p), default=None)
    headline: Text = f"Only {clipped(found.tactics[0].tactic)} has been flown: nothing to compare yet."
    lead = "Fly a second tactic in the same scenarios. The planner says how many runs that takes."
    if pair:
        headline, lead = verdict.headline(found, pair), verdict.lead(trial, found, pair)
    rated = [each for each in found.tactics if each.intercept_rate is not None]
    if pair and (len(rated) >= _FEW_TACTICS or len(notes) > 1):
        rated = [each for each in rated if each.tactic in (pair.a, pair.b)]
    left: list[Block] = [_rates_chart(rated, pair.better if pair else None)] if rated else []
    right: list[Block] = []
    if pair and len(found.pairs) > 1:
        right = [_pairs_table(found, pair)]
        notes = [verdict.scoreboard(found, pair), verdict.fly_next(found), *notes]
    elif pair:
        right = [Notes(verdict.scoreboard(found, pair)), *([_next_table(found)] if found.next_runs else [])]
    below = [Split([*left, Stack(right)], shares=(10, 10))] if left and right else [*left, *right]
    body = Stack([_tactics_table(found, in_cells(names, short)), *below, Notes(notes)])
    return Page(headline, lead, body, _method(trial), assumes=_assumes(found))


def _renamed(found: Comparison, to: Mapping[str, str]) -> Comparison:
    return replace(
        found,
        tactics=tuple(replace(each, tactic=to[each.tactic]) for each in found.tactics),
        pairs=tuple(replace(p, a=to[p.a], b=to[p.b], better=p.better and to[p.better]) for p in found.pairs),
        next_runs=tuple(replace(each, tactic=to[each.tactic]) for each in found.next_runs),
    )


def _assumes(found: Comparison) -> str:
    if all(each.intercept_rate is None for each in found.tactics):
        return "With no intercept rate, success cannot be projected"
    if not (kit := found.loadout):
        return "To project success, give Blue's targets and loadout in trial.toml"
    missiles = counted(len(kit.p_kill), "missile") + ("" if kit.given else " (most fired)")
    return f"Success: killing {all_of(kit.targets, 'target')} with {missiles}, given time to fire"


def _per_run(count: PerRun | None) -> Text:
    return [decimal(count.mean), Span(f" ({count.least}–{count.most})", "quiet")] if count else "–"


def _estimate(value: float | None, interval: tuple[float, float] | None) -> Text:
    if value is None:
        return "–"
    ends = "–".join(percent(end, 0) for end in interval).replace("%–", "–") if interval else "one run"
    ends = ends.replace("–>", " to >")
    return [percent(value, 0), Span(f" ({ends})", "quiet")]


def _gift(tactic: Tactic) -> Text:
    if tactic.unknown:
        return " to ".join(signed(end / tactic.runs) for end in tactic.excess_bounds)
    spread = decimal(2 * tactic.excess_sigma / tactic.runs)
    return [signed(tactic.excess_kills / tactic.runs), Span(f" (±{spread})", "quiet")]


def _tactics_table(found: Comparison, names: Sequence[str]) -> Table:
    gift = "Dice gave" if all(each.dice_known for each in found.tactics) else "Over P_kill"
    titles = ("Runs", "Kills", gift, "Intercept rate", "Projected success", "Rolls conceded", "Blue lost")
    rows = [
        Row(
            [
                name,
                f"{each.runs:,}",
                _per_run(each.kills),
                _gift(each),
                _estimate(each.intercept_rate, each.interval),
                _estimate(each.success, each.success_interval),
                _per_run(each.conceded),
                _per_run(each.losses),
            ]
        )
        for name, each in zip(names, found.tactics, strict=True)
    ]
    return Table(
        "tactics",
        [Column("Tactic", "name"), *(Column(title, "number") for title in titles)],
        rows,
        title="Counts are means per run (with the range, or ±2σ of chance). Percentages have 95% intervals",
        style="short" if len(rows) <= _FEW_TACTICS else "list",
    )


def _pairs_table(found: Comparison, picked: Pair | None) -> Table:
    rows = [
        Row(
            [
                f"{clipped(pair.a)}, {clipped(pair.b)}",
                verdict.p_value(pair.p),
                verdict.in_brief(pair),
                verdict.about(pair.more_runs).removesuffix(" more runs") if pair.more_runs else "",
            ],
            Set({"pair": number}),
            picked=pair is picked,
        )
        for number, pair in enumerate(found.pairs, start=1)
    ]
    columns = [Column("Pair", "name"), Column("p", "number"), Column("More intercepts"), Column("More runs", "number")]
    return Table("pairs", columns, rows)


def _tells(worth: float) -> str:
    return "most" if worth >= 0.995 else f"{percent(worth, 0)} as much"


def _next_table(found: Comparison) -> Table:
    rows = [
        Row([each.tactic, each.scenario or "–", f"{each.runs:,}", _tells(each.worth)])
        for each in found.next_runs[:_MOST_NEXT]
    ]
    columns = [Column("Tactic", "name"), Column("Scenario", "name"), Column("Flown", "number")]
    title = "Where to fly next. A new run adds to the record, and replaces none"
    return Table("next", [*columns, Column("Next run tells", "number")], rows, title)


def _run_dots(tactic: Tactic, height: float) -> charts.Part:
    """Runs at about the same rate stack up. In a crowd, those at exactly the same rate share a dot."""
    alike: dict[float, list[str]] = defaultdict(list)
    for run, rolls, tries in tactic.run_rates:
        alike[rolls / tries].append(f"{phrases.run_name(run)}: {rolls} of {tries} arrived")
    if len(tactic.run_rates) > _FEW_DOTS:
        says = [runs[0] if len(runs) == 1 else f"{len(runs):,} runs at {percent(x, 0)}" for x, runs in alike.items()]
        return charts.dots(list(alike), [height - 0.16] * len(alike), "quiet", size=5, says=says)
    x, says = [x for x in sorted(alike) for _ in alike[x]], [said for x in sorted(alike) for said in alike[x]]
    bins = np.round(np.array(x) * 50)
    rank = np.arange(len(x)) - np.searchsorted(bins, bins)
    y = height - 0.16 - rank * min(0.1, 0.3 / max(rank.max(), 1))
    return charts.dots(x, y, "quiet", symbol="circle-open", size=11, says=says)


def _rates_chart(tactics: Sequence[Tactic], better: str | None) -> Chart:
    data, labels, lowest = [], [], 0.8
    for row, each in enumerate(tactics):
        rate, tone = each.intercept_rate or 0, "accent" if each.tactic == better else "ink"
        ends = each.interval or (rate, rate)
        lowest = min(lowest, ends[0], *(rolls / tries for _, rolls, tries in each.run_rates))
        data += [_run_dots(each, -row), charts.line(ends, [-row, -row], tone, width=5)]
        data.append(charts.dots([rate], [-row], tone, symbol="diamond", size=16))
        at = "above left" if rate > 0.85 else "above right" if rate < 0.15 else "above"
        labels.append(charts.label(rate, -row, f"{clipped(each.tactic)} {percent(rate, 0)}", tone, at, yshift=10))
    x = charts.axis("", np.floor(lowest * 10) / 10 - 0.03, 1.03, tickformat=".0%", showgrid=True)
    y = charts.axis("", 0.4 - len(tactics), 0.5, showticklabels=False, showgrid=False, zeroline=False)
    return Chart(
        "rates", "What is left: the share of shots that arrived, a dot a run", charts.figure(data, x, y, labels)
    )


def _method(trial: Trial) -> Method:
    path = "" if trial.path == DEMO else f"{trial.path.name!r}{phrases.p_kill_argument(trial)}"
    return Method(
        [
            "The intercept rate is rolls / (rolls + no-intercepts), which the dice do not decide. What the dice "
            "gave is kills less the sum of P_kill over the rolls. Pressing close earns intercepts too, so read the "
            "rate beside the rolls conceded and Blue's losses.",
            "Shots in one run go well or badly together, so runs are what count. The tactics' names are dealt out "
            "afresh among the runs of each scenario, and p is how often the gap, over its standard error, comes out "
            "as large. It is adjusted for the number of pairs (Holm). A winner needs 5%, or 0.1% while interim.",
            "Projected success fires the full loadout at the tactic's intercept rate, and at each end of its "
            "interval. The runs still needed give an 80% chance of a verdict if the gap seen so far is the true one.",
        ],
        f"hotwash.compare_tactics(hotwash.open_trial({path}))",
    )

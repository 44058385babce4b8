"""One run's two charts: its path, and where it fell among the results that its dice could give."""

import numpy as np

from hotwash.dice.bands import running_band
from hotwash.dice.luck import Luck
from hotwash.trial.snapshot import Side
from hotwash_dashboards import charts
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.page import Chart
from hotwash_dashboards.wording import counted, percent


def _tone(luck: Luck) -> str:
    return phrases.tone(luck.verdict) if luck.verdict.startswith("very") else "ink"


def path(side: Side, luck: Luck) -> Chart:
    p, targets, tone = np.array(side.rolls.p_kill), side.rolls.targets or None, _tone(luck)
    rolls, low, centre, high = running_band(p, 2, targets)
    _, inner_low, _, inner_high = running_band(p, 1, targets)
    kills = np.append(0, np.cumsum(side.rolls.killed))
    top = max(np.ceil(high[-1]), luck.kills, 1)
    unit = "roll" if side.dice_known else "shot"
    says = [f"{counted(count, 'kill')} after {counted(at, unit)}" for at, count in enumerate(kills)]
    data = [
        charts.band(rolls, low, high, side.name),
        charts.band(rolls, inner_low, inner_high, side.name),
        charts.line(rolls, centre, "quiet", width=1.5, dash="dash"),
        charts.line(np.arange(len(kills)), kills, tone, width=4, says=says, cliponaxis=False)
        if side.ordered
        else charts.dots([luck.rolls], [luck.kills], tone, says=says[-1:]),
    ]
    labels = [charts.label(luck.rolls, luck.kills, "this run", tone, "right")]
    taken = [float(luck.kills)]
    for text, edges in (("2σ", (low[-1], high[-1])), ("1σ", (inner_low[-1], inner_high[-1]))):
        for sign, edge in zip("−+", edges, strict=True):
            uncut = 0 < edge < min(luck.rolls, targets or luck.rolls)
            if uncut and all(abs(edge - other) > top / 6 for other in taken):
                labels.append(charts.label(luck.rolls, edge, sign + text, at="right"))
                taken.append(edge)
    figure = charts.figure(
        data,
        charts.count_axis("dice rolled" if side.dice_known else "shots", 0, luck.rolls),
        charts.count_axis("kills", 0, top * 1.02, ticks=3),
        labels,
        margin={"r": 4.6},
    )
    return Chart(
        "path", f"Kills {'as the run went' if side.ordered else 'at the end'}, in the ±1σ and ±2σ bands", figure
    )


def distribution(side: Side, luck: Luck) -> Chart:
    """The shaded bars add up to the tail that the headline quotes."""
    if luck.cleared:
        chances, seen, least = side.rolls.rolls_needed(), luck.rolls, luck.kills
        unit = "rolls" if side.dice_known else "shots"
        title, across = f"{unit.title()} needed to clear, if flown again", f"{unit} needed"
    else:
        chances, seen, least = side.rolls.kills_again(), luck.kills, 0
        dice = f"{luck.rolls:,} dice, rolled" if luck.rolls > 1 else "die, rolled"
        title, across = (
            f"The same {dice if side.dice_known else counted(luck.rolls, 'shot') + ', fired'} again",
            "kills",
        )
    likely = np.flatnonzero(chances > (0 if len(chances) < 16 else 1e-12))
    values = np.arange(max(min(likely[0], seen), least), max(likely[-1], seen) + 1)
    on_left = luck.bad != luck.cleared
    shaded = values <= seen if on_left else values >= seen
    names = {value: "more" if value > luck.rolls else str(value) for value in values.tolist()}
    bars = charts.bars(
        values,
        chances[values],
        [_tone(luck) if inside else "bar" for inside in shaded],
        says=[f"{across}: {name}\n{percent(chances[value])} of runs" for value, name in names.items()],
    )
    x = charts.count_axis(across, values[0] - 0.6, values[-1] + 0.6)
    if luck.cleared:
        ticks = values[:: -max(1, round(len(values) / 5))].tolist()
        x |= {"tickmode": "array", "tickvals": ticks, "ticktext": [names[tick] for tick in ticks]}
    top = chances[values].max()
    edge, beside = (x["range"][0], "above right") if on_left else (x["range"][1], "above left")
    quoted = charts.label(edge, top, f"{phrases.tail_words(luck)}: {percent(luck.tail)}", _tone(luck), beside)
    y = charts.axis("", -0.03 * top, top * 1.35, visible=False)
    return Chart("distribution", title, charts.figure([bars], x, y, [quoted]))

"""Ranges side by side, ranges against what came true, and the footprint of a bias."""

from collections.abc import Mapping, Sequence

import numpy as np

from hotwash.studies.expert_bias import Bias
from hotwash.studies.experts import Answer, Question, Range, Score
from hotwash_dashboards import charts
from hotwash_dashboards.boards.experts import words
from hotwash_dashboards.charts import Part
from hotwash_dashboards.wording import clipped, roughly

_MOST_NAMED = 15
_EDGES = (-175, 275)


def _rows_axis(names: Sequence[str]) -> Part:
    """From the top down. Of a long list, only the last is named."""
    shown = range(0 if len(names) <= _MOST_NAMED else len(names) - 1, len(names))
    ticks = [charts.literal(clipped(names[row], 12)) for row in shown]
    return charts.axis("", len(names) - 0.4, -0.9, tickvals=list(shown), ticktext=ticks, showgrid=False)


def side_by_side(question: Question, stated: Sequence[tuple[str, Range]], pooled: Range) -> Part:
    rows, data, labels = [*stated, ("Pooled", pooled)], [], []
    for row, (name, found) in enumerate(rows):
        tone, width = ("accent", 10) if row == len(stated) else ("second", 4)
        says = [f"{name}: {words.between(found, question.scale)}"] * 3
        marker = {"size": [0, width + 11, 0], "color": charts.colour(tone), "opacity": 1, "line": {"width": 0}}
        drawn = charts.line(found, [row] * 3, tone, width=width, says=says, mode="lines+markers", marker=marker)
        data.append(drawn | {"x": list(found)})
    values = [value for _, found in rows for value in found]
    place = np.log10 if question.scale == "log" else np.asarray
    if (actual := question.actual) is not None:
        values.append(actual)
        data.append(charts.line([0, 0], [-0.4, len(rows)], "third", dash="dash") | {"x": [actual] * 2})
        labels.append(charts.label(float(place(actual)), -0.4, "came true", "third"))
    low, high = place([min(values), max(values)])
    styles: dict[str, Part] = {
        "log": {"type": "log", "exponentformat": "e", "minorloglabels": "complete"},
        "probability": {"tickformat": ".3~%"},
    }
    style = styles.get(question.scale, {}) | (
        {"dtick": 1 + (high - low) // 5} if high - low > 1 and place is np.log10 else {}
    )
    axis = charts.axis("", low - (high - low) / 12, high + (high - low) / 12, showgrid=True, nticks=6, **style)
    return charts.figure(data, axis, _rows_axis([name for name, _ in rows]), labels, margin={"l": 7})


def against_truth(answers: Mapping[str, Answer]) -> Part:
    known = {name: answer for name, answer in answers.items() if answer.places}
    places = np.array([answer.places for answer in known.values()])
    (actual, low, high), x = places.clip(*_EDGES).T, np.arange(1, len(known) + 1)
    symbols = np.select(
        [places[:, 0] < _EDGES[0], places[:, 0] > _EDGES[1], [bool(each.inside) for each in known.values()]],
        ["triangle-down-open", "triangle-up-open", "circle"],
        "circle-open",
    )
    data = [charts.band([0.4, len(x) + 0.6], [5, 5], [95, 95], "accent")]
    if any(answer.corrected for answer in known.values()):
        data.append(charts.line(x.repeat(3), np.ravel([low, high, x * np.nan], "F"), "quiet", width=2))
    data.append(charts.dots(x, actual, "third", symbol=symbols.tolist(), says=list(known)))
    drawn = np.append([actual, low, high], [-20, 120])
    y = charts.axis("", drawn.min() - 10, drawn.max() + 10, tickvals=[5, 95], ticktext=["p5", "p95"])
    return charts.figure(data, charts.count_axis("question with an actual", 0.4, len(x) + 0.6), y)


def footprint(bias: Bias) -> Part:
    found, fair = bias.footprint, charts.dots([0], [1], "third", symbol="diamond")
    layers = [
        {
            "type": "contour",
            "x": found.shifts.tolist(),
            "y": found.spreads.tolist(),
            "z": found.likelihood.round(3).tolist(),
            "contours": {"type": "constraint", "operation": "<", "value": level},
            "fillcolor": charts.colour("accent-wash"),
            "line": {"color": charts.colour("accent"), "width": 1},
            "hoverinfo": "skip",
        }
        for level in (0.1, 0.5)
    ]
    xs = [0, *np.percentile(found.shifts, [15, 85])]
    pad, top = (max(xs) - min(xs)) / 5, max(found.spreads[-6], 1.2)
    form: Part = {"ticksuffix": "σ"} if bias.in_sigma else {"tickformat": ".3~%"}
    x = charts.axis("shift (above 0 guesses high)", min(xs) - pad, max(xs) + pad, nticks=6, ticks="", **form)
    y = charts.axis("spread (below 1 is overconfident)", 0, top, nticks=6, ticks="")
    best = charts.dots([bias.shift], [bias.spread], "ink", symbol="x-thin")
    labels = [charts.label(0, 1, "no bias", "third", yshift=10)]
    return charts.figure([*layers, fair, best], x, y, labels, margin={"l": 4})


def coverage(scores: Mapping[str, Score], picked: str) -> Part:
    x, shares = np.arange(len(scores)), [score.coverage for score in scores.values()]
    bars = charts.bars(x, shares, ["accent" if how == picked else "bar" for how in scores], width=0.6)
    labels = [f"{how.title()}: {roughly(score.coverage)}" for how, score in scores.items()]
    goal = charts.line([-0.5, len(x)], [0.9, 0.9], "third", dash="dash", width=2)
    axis = charts.axis("", -0.5, len(x), tickvals=x.tolist(), ticktext=labels)
    aim = charts.label(len(x), 0.9, "aim: 90%", "third", "above left")
    return charts.figure([bars, goal], axis, charts.chance_axis(), [aim])

"""The network, and estimates with their intervals."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap

import numpy as np

from hotwash.studies.drivers.model import Drivers
from hotwash.studies.drivers.network import Estimate
from hotwash_dashboards import charts
from hotwash_dashboards.boards.drivers.layout import Layout, Place, laid_out
from hotwash_dashboards.boards.names import told_apart
from hotwash_dashboards.charts import Part
from hotwash_dashboards.wording import percent

_BOX = 0.7
"""A node's width, as a share of its column's."""
_SMALLEST = 1190, 390
"""The chart's pixels on a 1280 × 720 screen, where every label must still fit its box."""
_LETTER, _LINE, _TIP = 9.2, 21, 10
_EASE = np.linspace(0, 1, 21)
_CORNER = np.linspace(0, np.pi / 2, 5)


def _labels(names: Sequence[str], letters: int, lines: int) -> list[list[str]]:
    """Each name over several lines, cut only if it must be."""

    def wrapped(name: str) -> list[str]:
        return [line.replace("_ ", "_") for line in wrap(name.replace("_", "_ "), letters)]

    tries = [names, *(told_apart(names, most) for most in range(letters * lines, letters - 1, -1))]
    return [
        next((each for each in map(wrapped, cuts) if len(each) <= lines), [cuts[-1]])
        for cuts in zip(*tries, strict=True)
    ]


def _box(x: float, y: float, height: float, rx: float, shade: float, *, marked: bool) -> list[Part]:
    """Its fill, and its outline."""
    xs, ys = [], []
    for quarter, (right, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        turn, ry = _CORNER + quarter * np.pi / 2, 7 / _SMALLEST[1]
        xs += list(x + right * (_BOX / 2 - rx) + rx * np.cos(turn))
        ys += list(y + down * (height / 2 - ry) + ry * np.sin(turn))
    outline = charts.line([*xs, xs[0]], [*ys, ys[0]], "ink" if marked else "bar", width=2.5 if marked else 1.5)
    outline["line"]["simplify"] = False  # Plotly would drop corners, and tilt the sides
    return [outline | {"fill": "toself", "fillcolor": charts.colour("accent"), "opacity": shade}, outline]


def _arrow(xs: list[float], ys: list[float], strength: float, pixel: float, *, unknown: bool) -> list[Part]:
    if unknown:
        return [charts.line([*xs, xs[-1] + _TIP * pixel], [*ys, ys[-1]], "third", dash="7px,5px")]
    tone = "accent" if strength > 0.25 else "quiet"
    head = charts.dots([xs[-1] + 2 * pixel], ys[-1:], tone, symbol="triangle-right", size=8 + 8 * strength)
    return [charts.line(xs, ys, tone, width=1.3 + 5 * strength**1.5), head]


def _paths(layout: Layout, height: float, tip: float) -> dict[tuple[int, int], tuple[list[float], list[float]]]:
    """Arcs leave a box's right side and enter another's left, each at a height of its own."""
    x = {place: at for at, column in enumerate(layout.columns) for place in column}
    y, paths = layout.heights, {}

    def port(node: Place, other: Place, others: list[Place]) -> float:
        step = min(0.8 * height / len(others), 14 / _SMALLEST[1])
        return y[node] + (sorted(others, key=y.__getitem__).index(other) - (len(others) - 1) / 2) * step

    routes = layout.routes.values()
    for arc, route in layout.routes.items():
        a, b = arc
        start = port(a, route[1], [each[1] for each in routes if each[0] == a])
        end = port(b, route[-2], [each[-2] for each in routes if each[-1] == b])
        if x[a] == x[b]:  # in one column, it loops out to the left
            start = y[a] + np.sign(y[b] - y[a]) * height * 0.42
            reach = (1 - _BOX) * (0.3 + 0.45 * abs(end - start)) * np.sin(np.pi * _EASE) ** 0.6
            xs = x[a] - _BOX / 2 - tip * _EASE - np.nan_to_num(reach)
            paths[arc] = xs.tolist(), (start + (end - start) * (1 - np.cos(np.pi * _EASE)) / 2).tolist()
            continue
        paths[arc] = [], []
        for at, (y0, y1) in enumerate(pairwise([start, *(y[lane] for lane in route[1:-1]), end]), start=x[a]):
            x0, x1 = at + _BOX / 2, at + 1 - _BOX / 2 - tip * (at + 1 == x[b])
            paths[arc][0].extend(x0 + (x1 - x0) * (1.5 * _EASE * (1 - _EASE) + _EASE**3))
            paths[arc][1].extend(y0 + (y1 - y0) * _EASE**2 * (3 - 2 * _EASE))
    return paths


def network(found: Drivers) -> Part:
    names, outcome = found.names, found.plan.outcome
    layout = laid_out(len(names), found.network.arcs)
    span = max(len(layout.columns), 4) + 0.05
    pixel = span / _SMALLEST[0]
    lines = int(np.clip((layout.room * _SMALLEST[1] - 14) // _LINE, 1, 4))
    labels = _labels(names, int((_BOX / pixel - 6) / _LETTER), max(lines - 1, min(lines, 2)))
    height = min((min(max(map(len, labels)) + 1, lines) * _LINE + 14) / _SMALLEST[1], layout.room * 0.9)
    top = max(found.influence.values()) or 1
    depth = [(found.influence.get(name, top) / top) ** 0.5 for name in names]
    data, texts = [], []
    paths = _paths(layout, height, _TIP * pixel)
    for strength, arc in sorted((min(depth[a], depth[b]), (a, b)) for a, b in paths):
        data += _arrow(*paths[arc], strength, pixel, unknown=arc in found.network.unknown)
    for x, column in enumerate(layout.columns):
        for node in (place for place in column if isinstance(place, int)):
            name, y = names[node], layout.heights[node]
            under, shade, tone = "outcome", 1.0, "paper"
            if name != outcome:
                under = "option, " * (name == found.plan.option) + percent(found.influence[name] / found.entropy, 1)
                shade, tone = 0.03 + 0.47 * depth[node], "ink"
            data += _box(x, y, height, 7 * pixel, shade, marked=name in (outcome, found.plan.option))
            rows = [*(f"<b>{charts.literal(line)}</b>" for line in labels[node]), charts.literal(under)]
            text = {"text": "<br>".join(rows[:lines]), "hovertext": charts.literal(f"{name}: {under}")}
            texts.append(charts.label(x, y, "", tone, "") | text)
    middle = (len(layout.columns) - 1) / 2 - 0.08  # leaving room for loops on the left
    x_axis = charts.axis("", middle - span / 2, middle + span / 2, visible=False)
    return charts.figure(data, x_axis, charts.axis("", 1, 0, visible=False), texts, margin=dict.fromkeys("lrtb", 0.2))


def _whiskers(row: int, found: Estimate, tone: str, size: float) -> Part:
    ends = {"symbol": ["line-ns", "circle", "line-ns"], "size": [14, size, 14], "opacity": 1}
    marker = ends | {"color": charts.colour(tone), "line": {"color": charts.colour(tone), "width": 2}}
    return charts.line([found.low, found.value, found.high], [row] * 3, tone, mode="lines+markers", marker=marker)


def chances(rows: Sequence[tuple[str, Estimate | None, str]]) -> Part:
    """A bar for each (label, chance, colour), from the top down."""
    data, labels = [], []
    for row, (text, found, tone) in enumerate(rows):
        labels.append(charts.label(0, row - 0.17, text, "ink", "above right", xshift=0, yshift=0))
        if found:
            data.append(
                charts.line(
                    [0, found.value, found.value, 0],
                    row + np.array([-1, -1, 1, 1]) * 0.15,
                    tone,
                    width=0,
                    fill="toself",
                    fillcolor=charts.colour(tone),
                )
            )
            data.append(_whiskers(row, found, "ink", 0))
    y_axis = charts.axis("", max(len(rows), 3) - 0.7, -0.7, visible=False)
    return charts.figure(data, charts.chance_axis(), y_axis, labels)


def utilities(names: Sequence[str], found: Sequence[Estimate], leading: Sequence[bool]) -> Part:
    data = [_whiskers(row, each, "accent" if leading[row] else "quiet", 16) for row, each in enumerate(found)]
    low, high = min(each.low for each in found), max(each.high for each in found)
    pad, ticks = (high - low) / 12 or 1, [charts.literal(name) for name in told_apart(names, 18)]
    y_axis = charts.axis("", len(names) - 0.5, -0.5, tickvals=list(range(len(names))), ticktext=ticks)
    margin = {"l": 1 + 0.62 * min(max(map(len, names)), 18)}
    return charts.figure(data, charts.axis("", low - pad, high + pad, nticks=6), y_axis, margin=margin)

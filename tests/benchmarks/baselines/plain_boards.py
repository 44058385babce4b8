"""Odds and Regions with scipy.stats and plotly.graph_objects. Each gives its HTML and its figures."""

import numpy as np
import plotly.graph_objects as go
from scipy.stats import binom

SHOTS, TARGETS, SURE = 16, 8, 0.9
HEIGHT = 300  # pixels, so that three charts in a column are all on screen


def _table(head, rows):
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in [[f"<th>{each}</th>" for each in head], *rows])
    return f'<table style="width:100%">{body}</table>'


def _band(shots, p_kill):
    mean, spread = shots * p_kill, 2 * np.sqrt(shots * p_kill * (1 - p_kill))
    below, through = binom.cdf([np.ceil(mean - spread) - 1, mean + spread], shots, p_kill)
    return f"<td>{mean:.1f} ± {spread:.1f}</td><td>{through - below:.2%}</td>"


def odds(p_kill):
    missiles, targets = np.arange(SHOTS, 0, -1), np.arange(TARGETS, 0, -1)
    grid = binom.sf(targets - 1, missiles[:, None], p_kill)
    cells = [[f'<td style="background:rgba(0,160,140,{p:.2f})">{p:.2%}</td>' for p in row] for row in grid]
    success = _table(["Missiles", *targets], [[f"<td>{n}</td>", *cells[SHOTS - n]] for n in missiles])
    kills = _table(
        ["P_kill", "24 missiles", "inside", f"{SHOTS} missiles", "inside"],
        [[f"<td>{p:.0%}</td>", _band(24, p), _band(SHOTS, p)] for p in sorted({0.1, 0.25, 0.5, 0.75, 0.9, p_kill})],
    )
    curve = binom.sf(TARGETS - 1, np.arange(1000), p_kill)
    needed = int(np.argmax(curve >= SURE))
    most = max(SHOTS, needed) + 2
    figure = go.Figure(
        [
            go.Scatter(x=[0, most], y=[SURE, SURE], mode="lines", line_dash="dash"),
            go.Scatter(y=curve[: most + 1], mode="lines"),
            go.Scatter(x=[SHOTS], y=[curve[SHOTS]], mode="markers"),
        ],
        {
            "xaxis": {"title": "missiles"},
            "yaxis": {"tickformat": ".0%"},
            "annotations": [{"x": 0, "y": SURE, "text": f"{SURE:.0%} sure", "showarrow": False}],
            "showlegend": False,
            "height": HEIGHT,
        },
    )
    headline = f"<h1>At P_kill {p_kill:.0%}: {grid[0, 0]:.2%}. To be {SURE:.0%} sure takes {needed}.</h1>"
    return f'{headline}<div style="display:flex">{success}{kills}</div>', [figure]


def _region(p_kill):
    fired = np.arange(SHOTS + 1)
    centre, spread = TARGETS - fired * p_kill, 2 * np.sqrt(fired * p_kill * (1 - p_kill))
    low, high = (np.clip(centre + by, np.maximum(TARGETS - fired, 0), TARGETS) for by in (-spread, spread))
    x, y = (each.ravel() for each in np.meshgrid(fired, np.arange(TARGETS + 1)))
    says = [f"Finishes {p:.2%}" for p in binom.sf(y - 1, x, p_kill)]
    return go.Figure(
        [
            go.Scatter(x=np.r_[SHOTS - fired, fired], y=np.r_[low, high[::-1]], fill="toself", mode="none"),
            go.Scatter(x=SHOTS - fired, y=centre.clip(0), mode="lines"),
            go.Scatter(x=x, y=y, mode="lines", line_width=0, hovertext=says),
        ],
        {
            "xaxis": {"title": "shots remaining", "range": [SHOTS, 0]},
            "yaxis": {"title": "targets remaining"},
            "showlegend": False,
            "height": HEIGHT,
        },
    )


def regions(p_kill):
    headline = f"<h1>At P_kill {p_kill:.0%}, {binom.sf(TARGETS - 1, SHOTS, p_kill):.2%} of runs finish.</h1>"
    return headline, [_region(p) for p in (p_kill, 0.25, 0.75)]


BOARDS = {"odds": odds, "regions": regions}

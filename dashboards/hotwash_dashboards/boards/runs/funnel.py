"""The funnel of all runs."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from hotwash.dice.luck import VERDICTS
from hotwash_dashboards import charts
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.page import Chart
from hotwash_dashboards.wording import counted, one_in

_MOST_DOTS = 150
_EDGE = 4.5  # σ: rarer runs are drawn here, so that one of them cannot flatten the rest


def funnel(scored: pd.DataFrame, side: str, known: bool, unit: str) -> Chart:
    """Height is the tail as σ of a bell curve, over √rolls, so the limits are exactly those of the verdicts."""
    sigmas = np.minimum([-NormalDist().inv_cdf(min(tail, 0.5)) for tail in scored["tail"]], _EDGE)
    signs = np.where(scored["p_unlucky"] <= scored["p_lucky"], -1, 1)
    placed = scored.assign(y=signs * sigmas / np.sqrt(scored["rolls"])).sort_values("tail", kind="stable")
    first, last = placed["rolls"].min() - 0.5, placed["rolls"].max() + 0.5
    rolls = np.geomspace(first, last, 40)
    top = max(2.3 / np.sqrt(first), 1.2 * placed["y"].abs().max())
    data = [charts.band(rolls, -wide / np.sqrt(rolls), wide / np.sqrt(rolls), side) for wide in (2, 1)]
    data += _dots(placed, top, known)
    labels = [
        charts.label(
            last,
            y,
            phrases.verdict_words(verdict, known),
            phrases.tone(verdict) if "very" in verdict else "quiet",
            "right",
        )
        for verdict, y in zip(VERDICTS, _zones(1 / np.sqrt(last), top), strict=True)
    ]
    x = charts.count_axis("dice rolled" if unit == "roll" else "shots", first, last)
    y = charts.axis(
        "luck for each roll" if known else f"gap from P_kill for each {unit}",
        -top,
        top,
        showticklabels=False,
        showgrid=False,
    )
    title = f"{side.title()}'s runs: the fewer the {unit}s, the further chance strays"
    return Chart("funnel", title, charts.figure(data, x, y, labels, margin={"r": 7.5}))


def _zones(sigma: float, top: float) -> list[float]:
    """The height of each verdict's label, spread apart where the funnel is narrow."""
    mild = max(1.5 * sigma, top / 7)
    return [-(mild + top) / 2, -mild, 0, mild, (mild + top) / 2]


def _dots(placed: pd.DataFrame, top: float, known: bool) -> list[charts.Part]:
    """Runs that would overlap stand side by side. In a crowd they share a dot, at the most extreme of them."""
    across = (placed["rolls"] / placed["rolls"].max() * 40).round()
    spots = placed.groupby([placed["verdict"], across, (placed["y"] / top * 20).round()], sort=False)
    rank, size = spots.cumcount(), spots["run"].transform("size")
    if few := len(placed) <= _MOST_DOTS:
        step = np.minimum(np.ptp(placed["rolls"]) / 50 + 0.02, 0.8 / size)
        shown = placed.assign(x=placed["rolls"] + (rank - (size - 1) / 2) * step, others=0)
    else:
        shown = placed.assign(x=placed["rolls"], others=size - 1)[rank == 0]
    data = []
    for verdict, rows in shown.groupby("verdict"):
        says = [
            f"{phrases.run_name(run)}: {phrases.verdict_words(str(verdict), known)}, {one_in(tail)}"
            + (f"\nand {counted(others, 'run')} near it" if others else "")
            for run, tail, others in rows[["run", "tail", "others"]].to_numpy()
        ]
        symbol = ("triangle-down", "circle", "triangle-up")[np.sign(VERDICTS.index(str(verdict)) - 2) + 1]
        data.append(
            charts.dots(
                rows["x"], rows["y"], phrases.tone(str(verdict)), symbol=symbol, size=12 if few else 6, says=says
            )
        )
    return data

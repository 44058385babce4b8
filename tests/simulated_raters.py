"""Synthetic raters on a checklist of 159 items, fair or with one planted bias."""

import numpy as np

from hotwash.studies.checklist import SCALES, Checklist, verdicts
from hotwash.studies.rater_scores import Sheet, score_rater
from hotwash.trial.studies.worksheet import choices
from hotwash.trial.writing import csv_text

NOISE, CONTRAST, CONFIRMATION, SKIPPED = 0.15, 0.4, 0.5, (0.05, 0.3)
GO, NO_GO = 5 / 6, 1 / 6
TASKS = (
    ((22, GO), (21, NO_GO), (14, GO)),
    ((15, GO), (14, GO), (14, NO_GO)),
    ((16, GO), (15, GO), (15, GO)),
)
"""For each scenario, each task's number of subtasks and key. The second task ends at item 45, as in the paper."""


def checklist():
    rows = []
    for s, tasks in enumerate(TASKS):
        for t, (size, key) in enumerate(tasks):
            rows += [(f"{s}.{t}.{n}", f"{s}.{t}", key) for n in range(size)] + [(f"{s}.{t}", f"{s}", key)]
        rows.append((f"{s}", "overall", round(np.mean([key for _, key in tasks]) * 6) / 6))
    rows.append(("overall", "", 4 / 6))
    items, parents, key = zip(*rows, strict=True)
    places = np.array([items.index(parent) if parent else -1 for parent in parents])
    return Checklist(items, places, np.array(key), np.ones(len(items)), {})


def sheet(asked, points, bias, random, name=""):
    seen = asked.key.copy()
    if bias == "anchoring":  # sees four in five contrary items as like the first task
        seen[(verdicts(seen) == -1) & (random.random(len(seen)) < 0.8)] = GO
    seen -= CONTRAST * (bias == "contrast") * asked.after(asked.turn)
    seen -= CONFIRMATION * (bias == "confirmation") * asked.overall
    scores = ((seen + random.normal(0, NOISE, len(seen))).clip(0, 1) * (points - 1)).round() / (points - 1)
    scores[(random.random(len(seen)) < SKIPPED[bias == "performance"]) & ~asked.overall] = np.nan
    return Sheet(name, points, scores)


def rate(flag, points, planted, raters, as_published=False):
    """The share of raters who get `flag`."""
    asked, random = checklist(), np.random.default_rng([points, planted])
    sheets = (sheet(asked, points, flag if planted else None, random) for _ in range(raters))
    return np.mean([flag in score_rater(asked, each, as_published=as_published).flags for each in sheets])


def write_files(folder, raters):
    asked, random, rows = checklist(), np.random.default_rng(0), []
    for n in range(raters):
        points = list(SCALES)[n % 3]
        for item, v in zip(asked.items, sheet(asked, points, None, random).scores, strict=True):
            rows.append([n, item, "" if np.isnan(v) else choices(points)[round(v * (points - 1))], points, n % 2])
    parents = ["" if place < 0 else asked.items[place] for place in asked.parents]
    items = zip(asked.items, parents, (asked.key * 6 + 1).round().astype(int), strict=True)
    (folder / "ratings.csv").write_bytes(csv_text(["rater", "item", "rating", "scale", "group"], rows).encode())
    (folder / "checklist.csv").write_bytes(csv_text(["item", "parent", "key"], items).encode())
    return folder / "ratings.csv", folder / "checklist.csv"

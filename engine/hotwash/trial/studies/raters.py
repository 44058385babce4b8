"""A panel's ratings, from its file and from the worksheet. No message here holds a rater's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.studies.checklist import SCALES, Checklist, normalised
from hotwash.studies.rater_panel import Panel, score_panel
from hotwash.studies.rater_scores import Sheet
from hotwash.trial.faults import Faults
from hotwash.trial.reading import open_trial
from hotwash.trial.snapshot import Trial
from hotwash.trial.studies.case_cells import names, one_spelling, refuse_rows
from hotwash.trial.studies.checklist import read_checklist, read_points
from hotwash.trial.studies.worksheet import Rating, saved_ratings
from hotwash.trial.study import Study
from hotwash.trial.table import Layout

MOST_RATERS = 1_000
_LAYOUT = Layout(
    {"rater": ("assessor", "sme"), "item": ("question",), "rating": ("score", "response"), "scale": (), "group": ()},
    [("rater", "item", "rating")],
    "ratings",
    500_000,
)


@dataclass(frozen=True, eq=False)
class Ratings:
    checklist: Checklist
    sheets: Mapping[str, Sheet]
    """By rater, in order of first appearance."""
    assumed: Sequence[str]
    worksheet: Mapping[tuple[str, str], Rating]
    """By rater and item."""


def _read(ratings: Study, checklist: Study) -> Ratings:
    table = ratings.table(_LAYOUT, faults := Faults())
    cells, asked = table.cells, checklist.recall(read_checklist)[0]
    who, raters = pd.factorize(names(table, "rater"))
    if len(raters) > MOST_RATERS:
        raise HotwashError(f"{table.file} is over the limit of {MOST_RATERS:,} raters")
    places = {typed.as_seen(item): place for item, place in asked.places.items()}

    def place_of(item: str) -> int:
        if (place := places.get(typed.as_seen(item))) is None:
            raise HotwashError(f"is not in {checklist.name}")
        return place

    items = table.parse("item", place_of, float)
    again = cells.assign(rater=who).duplicated(["rater", "item"])
    refuse_rows(table, again, "item", "this rater has already rated this item")

    def one_each(column: str, values: "pd.Series") -> "pd.Series":
        first = values.groupby(who).first()
        differs = values.notna().to_numpy() & (values.to_numpy() != first.to_numpy()[who])
        refuse_rows(table, differs, column, f"this rater's earlier rows have another {column}")
        return first

    given, stated, fitting = read_points(table, "rating")
    points = one_each("scale", pd.Series(stated))
    guessed = points.isna().to_numpy()[who]
    own = np.where(guessed, fitting, points.to_numpy()[who])
    refuse_rows(table, given > own, "rating", "is past the top of this rater's scale")
    labels = one_spelling(cells["group"].astype(str)) if "group" in cells else pd.Series("", cells.index, dtype=str)
    groups = one_each("group", labels.where(labels != "")).fillna("")
    faults.raise_any()
    scores, scales = np.full((len(raters), len(asked.items)), np.nan), np.zeros(len(raters), int)
    scores[who, items.astype(int)], scales[who] = normalised(given, own), own
    sheets = map(Sheet, raters, scales.tolist(), scores, groups)
    asked, assumed = checklist.recall(read_checklist, frozenset(scales.tolist()))
    if guessed.any():
        assumed = [*assumed, f"Ratings with no scale read as {SCALES[int(own[guessed][0])]}"]
    return Ratings(asked, {sheet.name: sheet for sheet in sheets}, assumed, {})


def _gathered(studies: Mapping[str, Study], saved: Sequence[Rating]) -> Ratings:
    """A rating on the worksheet takes the place of the same rater's in the file."""
    if "checklist" not in studies:
        raise HotwashError("Ratings need their checklist: put checklist.csv in the trial's folder, or give --checklist")
    if "ratings" in studies:
        read = studies["ratings"].recall(_read, studies["checklist"])
    else:
        asked, assumed = studies["checklist"].recall(read_checklist)
        read = Ratings(asked, {}, assumed, {})
    sheets = {name: replace(sheet, scores=sheet.scores.copy()) for name, sheet in read.sheets.items()}
    used, places = {}, read.checklist.places
    for each in (each for each in saved if each.item in places):
        sheet = sheets.setdefault(each.rater, Sheet(each.rater, each.points, np.full(len(places), np.nan), each.group))
        if sheet.points == each.points:
            sheet.scores[places[each.item]], used[each.rater, each.item] = each.score, each
    stale = [f"Worksheet ratings left out, as their item or scale has changed: {len(saved) - len(used)}"]
    return Ratings(read.checklist, sheets, [*read.assumed, *(stale if len(used) < len(saved) else [])], used)


def trial_ratings(trial: Trial) -> Ratings:
    return _gathered(trial.studies, saved_ratings(trial.saved))


def read_ratings(source: str | Path | Trial | None = None, checklist: str | Path | None = None) -> Ratings:
    own = {} if checklist is None else {"checklist": Study(Path(checklist))}
    if isinstance(source, str | Path) and not Path(source).is_dir():
        return _gathered({"ratings": Study(Path(source)), **own}, [])
    trial = source if isinstance(source, Trial) else open_trial(source)
    return _gathered({**trial.studies, **own}, saved_ratings(trial.saved))


def score_raters(
    ratings: str | Path | Trial | None = None, checklist: str | Path | None = None, *, as_published: bool = False
) -> Panel:
    """Can we trust the assessors? Each one's biases, consistency and accuracy, and the panel's result.

    `ratings` is a file, which needs `checklist`; or a trial or its folder, whose worksheet is included. Left out,
    it is the synthetic demo. The key is assumed right, and the items asked in the checklist's order.
    After Goerger, McGinnis and Darken, "A Validation Methodology for Human Behavior Representation Models".

    >>> [rater.flags for rater in score_raters().raters if rater.set_aside]
    [['anchoring'], ['contrast'], ['performance']]
    """
    read = read_ratings(ratings, checklist)
    return score_panel(read.checklist, list(read.sheets.values()), as_published)

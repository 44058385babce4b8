"""Reading a checklist, and the words that scales and ratings are written in."""

from collections.abc import Collection
from math import nan

import numpy as np

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.studies.checklist import SCALES, Checklist, Scores, normalised
from hotwash.trial.faults import Faults
from hotwash.trial.header import key
from hotwash.trial.studies.case_cells import refuse_rows
from hotwash.trial.study import Study
from hotwash.trial.table import Layout, Table

MOST_ITEMS = 2_000
WORDS = {"nogo": 1, "go": 2}
NO_ANSWER = ("not applicable", "no opinion")
_UNANSWERED = {"", "-", "–", "na", *map(key, NO_ANSWER)}
_SCALES = {key(word): n for n, name in SCALES.items() for word in (name, f"{n}", f"{n}-point", f"likert {n}", f"1-{n}")}
_POINTS = {str(point): (f"point {point}", f"description {point}") for point in range(1, 8)}
_LAYOUT = Layout(
    {"item": ("question",), "parent": ("part of",), "key": (), "weight": (), "scale": (), "no-go": (), "go": ()}
    | _POINTS,
    [("item", "parent")],
    "checklist",
    MOST_ITEMS,
)


def scale(text: str) -> int:
    """A scale's number of points."""
    if key(text) not in _SCALES:
        raise HotwashError(f"is not a scale. Use one of: {', '.join(SCALES.values())}")
    return _SCALES[key(text)]


def rating(text: str) -> float:
    """The point of a scale, from 1. NaN is no answer."""
    if key(text) in _UNANSWERED:
        return nan
    try:
        if 1 <= (point := WORDS.get(key(text)) or typed.count(text)) <= 7:
            return point
    except HotwashError:
        pass
    raise HotwashError(f"is not a rating. Write Go, No-Go, a whole number from 1 to 7, {' or '.join(NO_ANSWER)}")


def read_points(table: Table, column: str, likely: Collection[int] = ()) -> tuple[Scores, Scores, Scores]:
    """A column's ratings, the points of the scale that each row states or shows (else NaN), and those it may have.

    Numbers with no scale all take the smallest scale that holds them, and a `likely` one if any does.
    """
    given, stated = table.parse(column, rating, float), np.full(len(table.cells), nan)
    if "scale" in table.cells:
        stated = table.parse("scale", lambda text: scale(text) if text else nan, float)
    words = table.parse(column, lambda text: key(text) in WORDS, bool)
    if column == "rating":
        refuse_rows(table, words & (stated > 2), column, "Go or No-Go, but the row's scale is not Go/No-Go")
    stated = np.where(words, 2, stated)
    most = np.nanmax(given[np.isnan(stated)], initial=0)
    fits = min((points for points in SCALES if points >= most), key=lambda points: (points not in likely, points))
    return given, stated, np.where(np.isnan(stated), fits, stated)


def _weight(text: str) -> float:
    if not 0 <= (weight := float(typed.number(text or "1"))) <= 1e9:
        raise HotwashError("is not a weight from 0 to 1,000,000,000")
    return weight


def read_checklist(study: Study, scales: Collection[int] = ()) -> tuple[Checklist, list[str]]:
    """The checklist, and what had to be assumed. `scales` are the raters', which a key with none is likely to share."""
    table = study.table(_LAYOUT, faults := Faults())
    cells, size, assumed = table.cells, len(table.cells), []
    if not size:
        raise HotwashError(f"{table.file} has no items. Add a row for each, in the order asked")
    table.refuse("item", {"": "is empty. Every row needs its item"})
    items = cells["item"].tolist()
    refuse_rows(table, cells["item"].duplicated(), "item", "this item is listed twice. Give each a name of its own")
    places = {"": -1} | {item: place for place, item in enumerate(items)}
    table.refuse("parent", {text: "is not an item" for text in cells["parent"].unique() if text not in places})
    parents = above = np.array([places.get(text, -1) for text in cells["parent"]], dtype=np.intp)
    for _ in range(size.bit_length()):  # each round looks twice as far up
        above = np.where(above < 0, -1, above[above])
    refuse_rows(table, above >= 0, "parent", "its parents go round in a circle. An overall question has no parent")
    keyed = points = np.full(size, nan)
    if "key" in cells:
        given, stated, points = read_points(table, "key", scales)
        refuse_rows(table, given > points, "key", "is past the top of its scale")
        keyed = normalised(given, points)
        if (guessed := points[np.isnan(stated) & ~np.isnan(given)]).size:
            assumed.append(f"Key read as {SCALES[int(guessed[0])]}")
    weights = table.parse("weight", _weight, float) if "weight" in cells else np.ones(size)
    faults.raise_any()
    highest = max((int(point) for point in _POINTS if point in cells), default=0)
    described = {2: ["no-go", "go"]} | {points: list(_POINTS)[:points] for points in SCALES if points == highest}
    descriptions = {
        n: cells.astype(str).reindex(columns=c, fill_value="").to_numpy().tolist() for n, c in described.items()
    }
    return Checklist(items, parents, keyed, weights, descriptions, points == 2), assumed

"""The live worksheet. Each rating goes into the journal as it is given. The key is never shown."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from hotwash.errors import HotwashError
from hotwash.studies.checklist import SCALES, VERDICTS, verdicts
from hotwash.studies.rater_scores import Sheet
from hotwash.trial.studies.checklist import NO_ANSWER
from hotwash.trial.studies.raters import Ratings
from hotwash.trial.studies.worksheet import Rating, choices, from_stored
from hotwash_dashboards.boards.raters.inputs import Inputs
from hotwash_dashboards.page import (
    Block,
    Button,
    Buttons,
    Column,
    Field,
    Form,
    Notes,
    Page,
    Record,
    Row,
    Set,
    Span,
    Split,
    Stack,
    Table,
)
from hotwash_dashboards.wording import clipped, counted, decimal

_IDLE = ("by", "names", "rules")
_POINTS = {name: points for points, name in SCALES.items()}
_WHO = Form(
    "Who is rating?",
    [
        Field("assessor", "Name", needed=True),
        Field("scale", "Scale", "pick", SCALES[7], options=[(name, name) for name in _POINTS]),
        Field("group", "Group", hint="optional"),
    ],
    "Start",
    "A name that has rated before carries on, with the same scale and group.",
)
_START = Set({"view": "worksheet", "item": None}, form=_WHO)


def checked(read: Ratings, name: str, value: Mapping[str, Any]) -> Rating:
    rating = from_stored(value)
    if name != rating.name:
        raise HotwashError(f"This rating is saved as {rating.name}, not as {name}")
    if rating.item not in read.checklist.places:
        raise HotwashError(f'"{rating.item}" is not in the checklist')
    if (sheet := read.sheets.get(rating.rater)) and sheet.points != rating.points:
        raise HotwashError(f"This rater uses the {SCALES[sheet.points]} scale, not {rating.scale}")
    return rating


def page(read: Ratings, inputs: Inputs) -> Page:
    items = read.checklist.items
    if not (name := (inputs.assessor or "").strip()):
        return Page(
            f"Rate {counted(len(items), 'item')}, one at a time.",
            "Each rating is saved as you give it. You are told at once if a score contradicts its parts.",
            Buttons([Button("Start rating", _START)], large=True),
            idle=_IDLE,
        )
    if inputs.scale not in _POINTS:
        raise HotwashError(f'There is no scale "{inputs.scale}". Choose from: {", ".join(_POINTS)}')
    if inputs.item is not None and inputs.item not in read.checklist.places:
        raise HotwashError(f'"{inputs.item}" is not in the checklist')
    name = next((known for known in read.sheets if known.casefold() == name.casefold()), name)
    sheet = read.sheets.get(name) or Sheet(name, _POINTS[inputs.scale], np.full(len(items), np.nan), inputs.group)
    return _Worksheet(read, sheet).page(inputs.item)


class _Worksheet:
    def __init__(self, read: Ratings, sheet: Sheet):
        self.checklist, self.sheet = read.checklist, sheet
        self.given = {
            item: self._rating(item, choices(sheet.points)[round(score * (sheet.points - 1))])
            for item, score in zip(read.checklist.items, sheet.scores, strict=True)
            if not np.isnan(score)
        }
        self.given |= {item: rating for (rater, item), rating in read.worksheet.items() if rater == sheet.name}
        self.at_odds = self._at_odds(sheet)
        self.left = [item for item in read.checklist.items if item not in self.given]

    def _rating(self, item: str, rating: str) -> Rating:
        sheet = self.sheet
        return from_stored(
            {"rater": sheet.name, "item": item, "rating": rating, "scale": SCALES[sheet.points], "group": sheet.group}
        )

    def _at_odds(self, sheet: Sheet) -> list[str]:
        return [
            self.checklist.items[int(at)]
            for at in np.flatnonzero(self.checklist.contradicted(sheet.scores, sheet.points))
        ]

    def _next(self, item: str) -> str:
        later = [each for each in self.left if self.checklist.places[each] > self.checklist.places[item]]
        return next(iter(later + self.left), item)

    def _record(self, rating: Rating, then: str, form: Form | None = None) -> Record:
        return Record({"kind": "saved", "name": rating.name, "value": rating.model_dump()}, form, Set({"item": then}))

    def _button(self, item: str, text: str) -> Button:
        """It moves on to the next item, or to one that this rating puts at odds with its parts."""
        rating, scores = self._rating(item, text), self.sheet.scores.copy()
        if picked := item in self.given and self.given[item].rating == text:
            rating = self.given[item]
        scores[self.checklist.places[item]] = rating.score
        caused = [
            each
            for each in self._at_odds(replace(self.sheet, scores=scores))
            if (not rating.reason if each == item else each not in self.at_odds)
        ]
        return Button(text, self._record(rating, next(iter(caused), self._next(item))), picked)

    def _note(self, item: str) -> Span | str:
        if item in self.given and self.given[item].reason:
            return clipped(self.given[item].reason, 28)
        return Span("◆ contradicts its parts", "accent") if item in self.at_odds else ""

    def page(self, item: str | None) -> Page:
        items, points = self.checklist.items, self.sheet.points
        item = item or next(iter(self.left), items[-1])
        place, given = self.checklist.places[item], self.given.get(item)
        unexplained = [each for each in self.at_odds if not self.given[each].reason]
        headline = f"How was “{clipped(item, 50)}”?"
        lead = f"{clipped(self.sheet.name)} has rated {len(self.given)} of {counted(len(items), 'item')}."
        if not np.isnan(parts := self.checklist.of_parts(self.sheet.scores)[place]):
            average = (
                f"are {decimal(parts * 100, 0)}% Go" if points == 2 else f"average {decimal(1 + parts * (points - 1))}"
            )
            lead += f" This one's parts {average}, which is {VERDICTS[int(verdicts(parts))]}."
        if item in unexplained:
            headline = f"Your {self.given[item].rating} for “{clipped(item, 32)}” contradicts its parts."
            lead += " Change it, or give your reason."
        elif unexplained:
            lead += f" {counted(len(unexplained), 'score')} marked ◆ still to explain."
        elif not self.left:
            headline = "Every item is rated and saved."
        asking: list[Block] = [
            Buttons([self._button(item, text) for text in choices(points)], large=True),
            Buttons([self._button(item, text) for text in NO_ANSWER]),
        ]
        if given:
            form = Form(
                "Why this score?", [Field("reason", "Reason", "lines", given.reason, wide=True, needed=True)], "Save"
            )
            asking.append(Buttons([Button("Give a reason", self._record(given, self._next(item), form))]))
            asking += [Notes([f"Reason: {given.reason}"])] if given.reason else []
        meanings = self.checklist.descriptions[points][place] if points in self.checklist.descriptions else []
        if described := [Row(pair) for pair in zip(choices(points), meanings, strict=False) if pair[1]]:
            asking.append(Table("meanings", [Column("Rating"), Column("Means")], described))
        rows = [
            Row(
                [each, self.given[each].rating if each in self.given else "", self._note(each)],
                Set({"item": each}),
                each == item,
            )
            for each in items
        ]
        table = Table("worksheet", [Column("Item"), Column("Rating"), Column("Note")], rows)
        body = Split([table, Stack(asking)], (5, 4))
        return Page(headline, lead, body, actions=[Button("Change rater", _START)], idle=_IDLE)

"""A rating made on the worksheet, as the journal keeps it: one `saved` entry for each rater and item."""

import json
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from hotwash.errors import HotwashError
from hotwash.studies.checklist import SCALES, normalised
from hotwash.trial.studies import checklist

_KIND = "rating: "


def choices(points: int) -> list[str]:
    """A scale's ratings, from the bottom."""
    return ["No-Go", "Go"] if points == 2 else [str(point) for point in range(1, points + 1)]


class Rating(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    rater: str = Field(min_length=1, max_length=200)
    item: str
    rating: str
    scale: str
    group: str = Field("", max_length=200)
    reason: str = Field("", max_length=2_000)

    @model_validator(mode="after")
    def _on_its_scale(self) -> Self:
        if self.scale not in SCALES.values() or self.rating not in (*choices(self.points), *checklist.NO_ANSWER):
            raise ValueError(f'"{self.rating}" is no rating on a scale "{self.scale}"')
        return self

    @property
    def points(self) -> int:
        return checklist.scale(self.scale)

    @property
    def score(self) -> float:
        return float(normalised(checklist.rating(self.rating), self.points))

    @property
    def name(self) -> str:
        """Of its entry. Exports show only what comes before the colon."""
        return _KIND + " by ".join(json.dumps(text, ensure_ascii=False) for text in (self.item, self.rater))


def from_stored(value: Mapping[str, Any]) -> Rating:
    try:
        return Rating.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        raise HotwashError(": ".join(["A worksheet rating", *map(str, fault["loc"]), fault["msg"]])) from None


def saved_ratings(saved: Mapping[str, Mapping[str, Any]]) -> list[Rating]:
    return [from_stored(value) for name, value in saved.items() if name.startswith(_KIND)]

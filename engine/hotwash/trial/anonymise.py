"""A trial with its call signs replaced."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, cast

import pandas as pd
from pydantic import BaseModel

from hotwash.trial.call_signs import CallSigns, kind_of
from hotwash.trial.demo import DEMO
from hotwash.trial.snapshot import Trial
from hotwash.trial.study import Study

_KEPT = {
    "marking",
    "marking_colour",
    "sha256",
    "hashes",
    "faults",
    "covers",
    "action",
    "state",
    "time",
    "side",
    "outcome",
}
"""Fields and columns that hold Hotwash's own words, or that must not change."""


def anonymised(trial: Trial) -> Trial:
    """The same trial, with the same luck, under aliases in place of its call signs.

    Call signs are the values of `shooter`, `target`, `crew` and like columns, in excluded shots too. They are
    replaced in all the trial's text but its marking. A name that is in none of those columns is not found.

    >>> from hotwash import open_trial
    >>> bool(anonymised(open_trial()).shots["shooter"].str.startswith("Anon-").all())
    True
    """
    tables = [trial.shots, *(table for log in trial.logs.values() for table in (log.shots, log.table.cells))]
    signs = CallSigns(
        (kind, name)
        for table in tables
        for column in table.columns
        if (kind := kind_of(column))
        for name in _texts(table[column])
    )
    disguise = _Disguise(signs)
    disguise.keep_apart(trial.logs)
    for column in ("run", "tactic", "scenario", "weapon"):
        disguise.keep_apart(name for table in tables if column in table for name in _texts(table[column]))
    disguise.keep_apart(column for table in tables for column in table.columns)
    hidden = cast(Trial, disguise(replace(trial, revision=None)))
    showing = {side: disguise(logs) for side, logs in trial.showing_arrival.items()}  # "Blue" may be a call sign
    return replace(hidden, showing_arrival=showing, revision=("anonymised", trial.revision))


def _texts(column: pd.Series) -> list[str]:
    return [] if pd.api.types.is_numeric_dtype(column) else [each for each in column.unique() if isinstance(each, str)]


class _Disguise:
    """Copies any part of a trial with its text hidden, so that a new field is covered without being named here."""

    def __init__(self, signs: CallSigns):
        self._signs = signs
        self._known: dict[str, str] = {}

    def keep_apart(self, names: Iterable[str]) -> None:
        """Runs named Viper 1 and viper-1 are still two runs afterwards."""
        hidden = {name: self._text(name) for name in dict.fromkeys(names)}
        taken = {name for name, shown in hidden.items() if name == shown}
        for name, shown in hidden.items():
            if name != shown:
                copy = 1
                while self._known[name] in taken:
                    copy += 1
                    self._known[name] = f"{shown} ({copy})"
                taken.add(self._known[name])

    def __call__(self, part: Any) -> Any:
        match part:
            case str():
                return self._text(part)
            case Study():
                return Study(part.path, part.stamp, self._text)
            case Path():
                return part if part == DEMO else Path(self._text(str(part)))
            case pd.DataFrame():
                return pd.DataFrame({self._text(name): self._column(name, part[name]) for name in part.columns})
            case BaseModel():
                return part.model_copy(update={name: self(value) for name, value in part if name not in _KEPT})
            case Mapping():
                return {self(key): self(value) for key, value in part.items()}
            case list() | tuple():
                return type(part)(map(self, part))
        if is_dataclass(part) and not isinstance(part, type):
            names = [field.name for field in fields(part) if field.init and field.name not in _KEPT]
            return replace(part, **{name: self(getattr(part, name)) for name in names})
        return part

    def _text(self, text: str) -> str:
        if text not in self._known:
            self._known[text] = self._signs.hidden(text)
        return self._known[text]

    def _column(self, name: str, column: pd.Series) -> pd.Series:
        if name in _KEPT:
            return column
        kind = kind_of(name)
        shown = {text: self._signs.alias(kind, text) if kind else self._text(text) for text in _texts(column)}
        if not shown:
            return column
        hidden = column.astype(object).map(lambda value: shown.get(value, value))
        return hidden.astype("category" if isinstance(column.dtype, pd.CategoricalDtype) else object)

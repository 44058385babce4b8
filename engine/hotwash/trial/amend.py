"""Corrections and exclusions, applied to a log's shots. The log itself is never changed."""

from collections.abc import Iterable, Mapping
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash.trial.entries import (
    Amendment,
    RunCorrection,
    RunExclusion,
    RunRef,
    ShotCorrection,
    ShotExclusion,
    ShotRef,
)
from hotwash.trial.log import Log


class _Rows:
    """A log indexed by row, so that settling thousands of shots does not scan it for each."""

    def __init__(self, log: Log) -> None:
        cells = log.table.cells
        self._columns = {str(name): cells[name].array for name in cells.columns}
        self._index = cells.index
        self._in_run = cells.groupby("run", observed=True).cumcount().to_numpy() + 1
        self.of_shots = log.shots["row"].to_numpy()
        self._order = np.argsort(self.of_shots, kind="stable")
        self._sorted = self.of_shots[self._order]

    def cells(self, row: int) -> dict[str, str]:
        """A row's text, and its place in its run, which tells it from a twin that has slid into its row."""
        at = cast(int, self._index.get_loc(row))
        texts = {name: str(column[at]) for name, column in self._columns.items()}
        return texts | {"(place in run)": str(self._in_run[at])}

    def shots(self, row: int) -> NDArray[np.intp]:
        start, stop = self._sorted.searchsorted([row, row + 1])
        return self._order[start:stop]


_INDEXED: WeakKeyDictionary[Log, _Rows] = WeakKeyDictionary()


def _rows(log: Log) -> _Rows:
    if log not in _INDEXED:
        _INDEXED[log] = _Rows(log)
    return _INDEXED[log]


def shot_ref(log: Log, place: int) -> ShotRef:
    """Name the shot at `place` in a log so that it can be found again, or found to have changed."""
    rows = _rows(log)
    row = int(rows.of_shots[place])
    return ShotRef(file=log.name, row=row, part=int(rows.shots(row).searchsorted(place)), cells=rows.cells(row))


def run_ref(log: Log, run: str) -> RunRef:
    return RunRef(file=log.name, run=run, cells=_rows(log).cells(log.shots["row"][log.shots["run"] == run].min()))


def places(logs: Mapping[str, Log], ref: ShotRef | RunRef) -> NDArray[np.intp]:
    """Where the shots that `ref` names now are in their log. Nowhere, if it is stale."""
    if log := logs.get(ref.file):
        rows = _rows(log)
        if isinstance(ref, RunRef):
            found = np.flatnonzero(log.shots["run"] == ref.run)
        else:
            found = rows.shots(ref.row)[ref.part : ref.part + 1]
        if len(found):
            now = rows.cells(rows.of_shots[found].min())
            if all(now.get(name, "").strip() == text for name, text in ref.cells.items()):
                return found
    return np.array([], dtype=np.intp)


def refs(entry: Amendment) -> list[ShotRef] | list[RunRef]:
    return entry.shots if isinstance(entry, ShotCorrection | ShotExclusion) else [entry.run]


def amended(log: Log, amendments: Iterable[Amendment]) -> pd.DataFrame:
    """The log's shots after the amendments that are not stale. The index is each shot's place in the log."""
    shots, kept = log.shots.reset_index(drop=True), np.ones(len(log.shots), dtype=bool)
    for entry in amendments:
        found = np.concatenate([places({log.name: log}, ref) for ref in refs(entry)])
        if isinstance(entry, ShotExclusion | RunExclusion):
            kept[found] = False
        elif isinstance(entry, ShotCorrection | RunCorrection) and len(found):
            for column, value in entry.values.items():
                blues = found[shots["side"].iloc[found] == "blue"]
                _set(shots, blues if column == "targets" else found, column, value)
    return shots if kept.all() else shots[kept]


def shows_arrival(log: Log, shots: pd.DataFrame, side: str) -> bool:
    """Whether a log, amended to `shots`, tells a side's misses from its shots that never arrived.

    It does if it was logged or settled so. One miss corrected by hand says nothing of the other misses.
    """
    logged = log.shots["outcome"][log.shots["side"] == side]
    if "arriving" in log.table.cells:  # an export, which says for itself
        logged = logged[log.shots["arriving"] == 1]
    settled = shots["outcome"].reindex(
        np.flatnonzero((log.shots["side"] == side) & (log.shots["outcome"] == "unknown"))
    )
    return bool((logged == "no-intercept").any() or (settled == "no-intercept").any())


def _set(shots: pd.DataFrame, found: NDArray[np.intp], column: str, value: Any) -> None:
    if isinstance(value, str):
        shots[column] = shots[column].astype(object) if column in shots else ""
    shots.loc[shots.index[found], column] = value

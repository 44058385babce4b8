"""Corrections and exclusions, applied to a log's shots. The log itself is never changed."""

from collections.abc import Iterable, Mapping
from typing import Any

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


def _cells(log: Log, row: int) -> dict[str, str]:
    """A row's text, and its place in its run, which tells it from a twin that has slid into its row."""
    cells = {str(name): str(text) for name, text in log.table.cells.loc[row].items()}
    return cells | {"(place in run)": str((log.table.cells["run"].loc[:row] == cells["run"]).sum())}


def shot_ref(log: Log, place: int) -> ShotRef:
    """Name the shot at `place` in a log so that it can be found again, or found to have changed."""
    rows = log.shots["row"].to_numpy()
    row = int(rows[place])
    return ShotRef(file=log.name, row=row, part=int(np.sum(rows[:place] == row)), cells=_cells(log, row))


def run_ref(log: Log, run: str) -> RunRef:
    return RunRef(file=log.name, run=run, cells=_cells(log, log.shots["row"][log.shots["run"] == run].min()))


def places(logs: Mapping[str, Log], ref: ShotRef | RunRef) -> NDArray[np.intp]:
    """Where the shots that `ref` names now are in their log. Nowhere, if it is stale."""
    if log := logs.get(ref.file):
        rows = log.shots["row"].to_numpy()
        if isinstance(ref, RunRef):
            found = np.flatnonzero(log.shots["run"] == ref.run)
        else:
            found = np.flatnonzero(rows == ref.row)[ref.part : ref.part + 1]
        if len(found):
            now = _cells(log, rows[found].min())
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

"""Shot logs, read into one table with a row for each shot."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from hotwash import limits, typed
from hotwash.errors import HotwashError
from hotwash.trial import cells
from hotwash.trial.faults import Faults
from hotwash.trial.rules import check_shots
from hotwash.trial.settings import FILE_NAME, Settings, read_settings
from hotwash.trial.table import Table, read_table

_OWN_COLUMNS = ("file", "row", "arriving", "seconds")


def read_log(path: str | PathLike[str]) -> pd.DataFrame:
    """Read a shot log, or all the logs of a trial folder, as a row for each shot.

    Runs and sides come in order of first appearance, and each one's shots in order of `time`. Beside the
    log's own columns are `file` and `row`, where the shot was read; `p_kill` and `targets`, filled from the
    trial's settings where the log has none; and `arriving`, the share of shots that P_kill applies to,
    which is empty where nothing says whether every miss was a roll.

    Raises `HotwashError` with every fault, by file and row.
    """
    faults = Faults()
    shots = read_shots(*locate(Path(path)), faults)
    check_shots(shots, faults, need_p_kill=False)
    faults.raise_any()
    return shots


def locate(path: Path) -> tuple[Path, Settings]:
    """The folder and settings of a trial, given its folder, its `trial.toml` or a lone log."""
    if path.is_dir():
        if not (path / FILE_NAME).exists():
            raise HotwashError(f"{path} has no {FILE_NAME}. Give a trial's folder, or a shot log itself")
        path /= FILE_NAME
    if path.suffix.lower() == ".toml":
        return path.parent, read_settings(path)
    return path.parent, Settings(title=path.name, logs=[path.name])


def read_shots(folder: Path, settings: Settings, faults: Faults) -> pd.DataFrame:
    logs = [_shots(read_table(folder / name, name, faults), settings) for name in dict.fromkeys(settings.logs)]
    if not logs:
        raise HotwashError(f"{FILE_NAME} lists no logs")
    shots = pd.concat(logs, ignore_index=True)
    if len(shots) > limits.SHOTS:
        raise HotwashError(f"The trial is over the limit of {limits.SHOTS:,} shots")
    repeated = shots.groupby("run")["file"].transform("nunique") > 1
    shots.loc[repeated, "run"] = shots["run"][repeated] + " (" + shots["file"][repeated] + ")"
    return shots.astype(dict.fromkeys(("run", "side", "outcome", "file"), "category"))


def _shots(table: Table, settings: Settings) -> pd.DataFrame:
    if missing := [name for name in ("run", "outcome") if name not in table.cells]:
        raise HotwashError(
            f"{table.file} has no {' or '.join(missing)} column. Its columns are: {', '.join(table.cells.columns)}"
        )
    shots = table.cells.rename(columns={name: f"{name} (log)" for name in _OWN_COLUMNS})
    shots["run"], shots["outcome"] = table.parse("run", cells.run), table.parse("outcome", cells.outcome)
    shots["side"] = table.parse("side", cells.side) if "side" in shots else "blue"
    for name, column, read in (
        ("p_kill", "p_kill", typed.probability),
        ("targets", "targets", typed.count),
        ("seconds", "time", cells.seconds),
    ):
        shots[name] = table.parse(column, cells.optional(read), float) if column in table.cells else np.nan
    shots["file"], shots["row"] = table.file, shots.index
    if "p_kill" in table.cells:
        _check_scale(table)
    shots = _in_order(shots.dropna(subset=["run", "side", "outcome"]), table.faults)
    return _with_settings(shots, settings, table.faults)


def _check_scale(table: Table) -> None:
    """A bare 60 is 60% only where no bare 0.6 shares its column."""
    texts = table.cells["p_kill"]
    bare = pd.to_numeric(texts.astype(str).str.replace(",", "."), errors="coerce")
    fractions, percents = bare[(bare > 0) & (bare <= 1)], bare[(bare >= 2) & (bare <= 100)]
    if len(fractions) and len(percents):
        odd, usual = sorted([percents, fractions], key=len)
        table.faults.add_rows(
            pd.DataFrame({"file": table.file, "row": odd.index, "text": texts[odd.index].to_numpy()}),
            lambda row: (
                f'column p_kill: "{row["text"]}" is not on the scale of "{texts[usual.index[0]]}" in '
                f"row {usual.index[0]}. Use 0 to 1 throughout, or add % signs"
            ),
        )


def _in_order(shots: pd.DataFrame, faults: Faults) -> pd.DataFrame:
    sides = shots.groupby(["run", "side"], sort=False)
    if "time" in shots:
        timed = sides["seconds"].transform("count") > 0
        faults.add_rows(
            shots[timed & (shots["time"] == "") & shots["outcome"].isin(cells.ROLLED)],
            lambda _: "column time: the cell is empty, so this roll has no place among its run's timed shots",
        )
    return shots.iloc[np.lexsort([shots["seconds"], sides.ngroup()])].drop(columns="seconds")


def _with_settings(shots: pd.DataFrame, settings: Settings, faults: Faults) -> pd.DataFrame:
    """Fill in what the log leaves to `trial.toml`."""
    shots["arriving"] = np.nan
    shots["targets"] = shots["targets"].fillna(shots.groupby(["run", "side"])["targets"].transform("first"))
    for name, side in settings.sides.items():
        mine = shots["side"] == name
        if side.weapons and "weapon" in shots:
            weapons = {weapon.strip().casefold(): p for weapon, p in side.weapons.items()}
            listed = shots["weapon"][mine].str.casefold().map(weapons).astype(float)
            shots["p_kill"] = shots["p_kill"].fillna(listed)
        for column, value in (("p_kill", side.p_kill), ("targets", side.targets)):
            if value is not None:
                shots.loc[mine & shots[column].isna(), column] = value
        never_arrived = shots[mine & (shots["outcome"] == "no-intercept")]
        if side.covers == "whole-flight":
            faults.add_rows(
                never_arrived,
                lambda row: (
                    f'column outcome: "no-intercept", but {FILE_NAME} says that {row["side"]}\'s P_kill '
                    'covers the whole flight. Write miss, or set covers = "end-game"'
                ),
            )
        if len(never_arrived):
            shots.loc[mine, "arriving"] = 1.0
        elif side.covers or side.p_intercept:
            shots.loc[mine, "arriving"] = side.p_intercept or 1.0
    return shots

"""What must hold for a table of shots to be scored."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash import limits
from hotwash.trial.cells import ROLLED
from hotwash.trial.faults import Faults, quoted


def number_sides(shots: pd.DataFrame) -> NDArray[np.intp]:
    """For each shot, the number of its run and side, counted in order of first appearance."""
    run, side = (pd.factorize(shots[name])[0] for name in ("run", "side"))
    return pd.factorize(run * 2 + side)[0]


def targets_throughout(shots: pd.DataFrame) -> "pd.Series[float]":
    """`targets` for every shot, since once for a run and side is enough."""
    targets = shots["targets"]
    if not (targets.hasnans and targets.count()):
        return targets
    return targets.fillna(targets.groupby(number_sides(shots)).transform("first"))


def check_shots(shots: pd.DataFrame, faults: Faults, *, need_p_kill: bool) -> None:
    side = number_sides(shots)
    outcome, p, targets = shots["outcome"], shots["p_kill"].to_numpy(), shots["targets"].to_numpy()
    rolled, killed = outcome.isin(ROLLED).to_numpy(), (outcome == "kill").to_numpy()

    def refuse(rows: NDArray[np.bool_], message: str) -> None:
        if rows.any():
            faults.add_rows(shots[rows], lambda row: message.format_map(row))

    def first_past(counted: NDArray[np.bool_], most: NDArray[np.float64] | int) -> NDArray[np.bool_]:
        past = np.bincount(side, counted)[side] > most
        if not past.any():
            return past
        return np.asarray(counted & (pd.Series(counted).groupby(side).cumsum() == most + 1))

    if need_p_kill:
        _check_p_kill(shots[rolled & np.isnan(p)], faults)
    refuse(killed & (p == 0), "column p_kill: a kill cannot happen at P_kill 0. Correct one or the other")
    refuse(
        rolled & ~killed & (p * shots["arriving"].fillna(1).to_numpy() == 1),
        "column p_kill: a miss cannot happen at P_kill 1. If the shot never arrived, write no-intercept",
    )
    refuse(
        first_past(killed, targets),
        "column targets: {side} has more kills in run {run} than its {targets:g} targets. "
        "Where aircraft regenerate, leave targets out",
    )
    refuse(
        first_past(rolled, limits.ROLLS),
        f"column run: {{side}} is over the limit of {limits.ROLLS:,} rolls in run {{run}}",
    )
    for column in ("targets", "tactic", "scenario"):
        if column in shots:
            _check_one_value(shots, side, column, faults)


def _check_p_kill(lacking: pd.DataFrame, faults: Faults) -> None:
    """One fault a log, since one P_kill usually mends them all."""
    for file, found in lacking.groupby("file") if len(lacking) else ():
        first, *more = sorted(found["row"].unique())
        weapon = found["weapon"][found["row"] == first].iloc[0] if "weapon" in found else ""
        roll = f"the weapon {quoted(weapon)}" if isinstance(weapon, str) and weapon else "this roll"
        others = ", ".join(map(str, more[:12])) + (f" and {len(more) - 12:,} more" if more[12:] else "")
        also = f" (nor in row{'s' * (len(more) > 1)} {others})" if more else ""
        cure = "Give one in the log, in trial.toml, in the room's form, or with --p-kill"
        faults.add(str(file), first, f"column p_kill: {roll} has no P_kill{also}. {cure}")


def _check_one_value(shots: pd.DataFrame, side: NDArray[np.intp], column: str, faults: Faults) -> None:
    codes, values = pd.factorize(shots[column])
    given = np.flatnonzero((codes >= 0) & ~np.isin(codes, np.flatnonzero(values == "")))
    first = np.zeros(side.max(initial=0) + 1, dtype=int)
    first[side[given[::-1]]] = given[::-1]
    other = given[codes[given] != codes[first[side[given]]]]
    if len(other):
        earlier = shots.iloc[first[side[other]]]
        rows = shots.iloc[other].assign(earlier=earlier[column].to_numpy(), at=earlier["row"].to_numpy())

        def shown(value: str | float) -> str:
            return quoted(value if isinstance(value, str) else f"{value:g}")

        faults.add_rows(
            rows,
            lambda row: (
                f"column {column}: {shown(row[column])} differs from {shown(row['earlier'])} in row "
                f"{row['at']}. Give {row['side']} one value in run {row['run']}"
            ),
        )

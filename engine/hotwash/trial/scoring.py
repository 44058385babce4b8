"""The luck of every run and side in a table of shots."""

from typing import Any

import numpy as np
import pandas as pd

from hotwash import typed
from hotwash.dice import checks
from hotwash.dice.luck import score
from hotwash.dice.p_kill import Floats
from hotwash.errors import HotwashError
from hotwash.trial.cells import OUTCOMES, ROLLED, SIDES
from hotwash.trial.faults import Faults
from hotwash.trial.rules import check_shots, number_sides, targets_throughout
from hotwash.trial.table import first_spellings

_NAMES = ["tactic", "scenario", "weapon", "crew"]
"""The columns that shots are grouped by, where Wall and WALL are one name."""
_NULLABLE = {"cleared": "boolean", "longest_miss_streak": "Int64"}


def run_luck(shots: pd.DataFrame, p_kill: float | None = None) -> pd.DataFrame:
    """How lucky was each side in each run? A row for each, in order of first appearance.

    `shots` is what `read_log` gives, or any table with `run` and `outcome`. Only rolls (kills and misses)
    are scored. `p_kill` serves the rolls that have none from the log or the trial; none is ever assumed.
    A side with a shot that is not `ordered`, as from a tally, has no streak.

    >>> shots = pd.DataFrame({"run": "1", "outcome": ["miss", "miss"]})
    >>> luck = run_luck(shots, p_kill=0.7).iloc[0]
    >>> luck["verdict"], round(float(luck["p_unlucky"]), 9)
    ('unlucky', 0.09)
    """
    return score_shots(ready(shots, p_kill, Faults()))


def ready(shots: pd.DataFrame, p_kill: float | None, faults: Faults, *, need_p_kill: bool = True) -> pd.DataFrame:
    """Check a table of shots and give each roll its P_kill, or raise with all the faults."""
    if not isinstance(shots, pd.DataFrame) or not {"run", "outcome"} <= set(shots):
        raise HotwashError("shots must be a table with the columns run and outcome, as read_log gives")
    usual: dict[str, Any] = {"side": "blue", "ordered": True, "file": "shots", "row": shots.index} | dict.fromkeys(
        ("p_kill", "targets", "arriving"), np.nan
    )
    shots = shots.assign(**{name: value for name, value in usual.items() if name not in shots})
    for column, allowed in (("outcome", OUTCOMES), ("side", SIDES)):
        if not shots[column].isin(allowed).all():
            raise HotwashError(f"Every {column} must be one of: {', '.join(allowed)}")
    if not shots["ordered"].isin([True, False]).all():
        raise HotwashError("Every ordered must be True or False")
    if shots["run"].isna().any():
        raise HotwashError("Every shot must have a run")
    for column, most in (("p_kill", 1), ("arriving", 1), ("targets", np.inf)):
        values = pd.to_numeric(shots[column], errors="coerce").astype(float)
        if not (values.between(0, most) | shots[column].isna()).all():
            raise HotwashError(f"Every {column} must be a number from 0 to {most}, or empty")
        shots[column] = values
    if p_kill is not None:
        shots["p_kill"] = shots["p_kill"].fillna(checks.probability("p_kill", p_kill))
    shots["targets"] = targets_throughout(shots)
    for column in shots.columns.intersection(_NAMES):
        codes, names = pd.factorize(shots[column])
        spelt = first_spellings(codes, list(map(str, names)), typed.name_key)
        if len(spelt.categories) < len(names):
            shots[column] = spelt
    check_shots(shots, faults, need_p_kill=need_p_kill)
    faults.raise_any()
    return shots


def scored_p_kill(shots: pd.DataFrame) -> Floats:
    """The chance that each shot is scored against: its P_kill, times the share that arrives."""
    return np.asarray(shots["p_kill"] * shots["arriving"].fillna(1))


def score_shots(shots: pd.DataFrame) -> pd.DataFrame:
    """`run_luck` for shots that are `ready`."""
    side = number_sides(shots)
    first = shots.iloc[np.unique(side, return_index=True)[1]]
    outcome = shots["outcome"]
    rolled, killed = outcome.isin(ROLLED).to_numpy(), (outcome == "kill").to_numpy()
    fired, rolls, kills, unknown = (
        np.bincount(side[which], minlength=len(first))
        for which in (slice(None), rolled, killed, (outcome == "unknown").to_numpy())
    )
    scored = (rolls > 0) & (unknown == 0)
    cleared = (kills > 0) & (kills == first["targets"].to_numpy())
    order = np.flatnonzero(rolled & scored[side])
    p = scored_p_kill(shots)
    tally = np.bincount(side, ~shots["ordered"].to_numpy(bool), len(first)) > 0
    # Which kill cleared a tally's targets is unknown. The likeliest goes last, as that blames the dice least.
    order = order[np.lexsort([np.where(tally[side], p, 0)[order], side[order]])]
    luck = pd.DataFrame(score(p[order], killed[order], rolls[scored], cleared[scored]), index=np.flatnonzero(scored))
    luck = luck.drop(columns=["rolls", "kills"]).astype(_NULLABLE).reindex(range(len(first)))
    luck.loc[tally, ["longest_miss_streak", "p_streak"]] = np.nan
    luck["verdict"] = np.where(scored, luck["verdict"], np.where(unknown, "unresolved", "no rolls"))
    names = {name: first[name].to_numpy() for name in ("run", "side")}
    return pd.DataFrame(names | {"shots": fired, "rolls": rolls, "kills": kills}).join(luck)


def nulls_as_none(table: pd.DataFrame) -> pd.DataFrame:
    """Plain Python values throughout, as JSON and dataclasses want them."""
    return table.astype(object).where(table.notna(), None)

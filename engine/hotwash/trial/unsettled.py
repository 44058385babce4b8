"""The best and worst ways to settle `unknown` shots."""

import numpy as np
import pandas as pd

from hotwash.trial.rules import number_sides
from hotwash.trial.scoring import scored_p_kill


def with_room(shots: pd.DataFrame) -> pd.DataFrame:
    """Add `room`: how many more kills each shot's run and side could have."""
    side = number_sides(shots)
    kills = np.bincount(side, shots["outcome"] == "kill")[side]
    return shots.assign(room=(shots["targets"] - kills).fillna(np.inf))


def worst_and_best(shots: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """The shots (`with_room`) settled the unluckiest and luckiest ways. None if an unknown has no P_kill.

    At worst each was a roll that missed. At best each killed, the least likely first, while targets last.
    """
    unknown = (shots["outcome"] == "unknown").to_numpy()
    p = scored_p_kill(shots)[unknown]
    if np.isnan(p).any():
        return None
    turn = pd.Series(np.where(p > 0, p, 2)).groupby(number_sides(shots)[unknown]).rank(method="first")
    kills = (p > 0) & (turn.to_numpy() <= shots["room"].to_numpy()[unknown])
    worst, best = shots["outcome"].to_numpy(object, copy=True), shots["outcome"].to_numpy(object, copy=True)
    worst[unknown], best[unknown] = np.where(p < 1, "miss", "wasted"), np.where(kills, "kill", "wasted")
    return shots.assign(outcome=worst), shots.assign(outcome=best)

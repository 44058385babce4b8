"""The best and worst ways to settle `unknown` shots. Each of them must have a P_kill."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hotwash.dice.luck import VERDICTS
from hotwash.trial.rules import number_sides
from hotwash.trial.scoring import score_shots, scored_p_kill


def with_room(shots: pd.DataFrame) -> pd.DataFrame:
    """Add `room`: how many more kills each shot's run and side could have."""
    side = number_sides(shots)
    kills = np.bincount(side, shots["outcome"] == "kill")[side]
    return shots.assign(room=(shots["targets"] - kills).fillna(np.inf))


def _settled(shots: pd.DataFrame, which: ArrayLike, outcome: str) -> pd.DataFrame:
    outcomes = shots["outcome"].to_numpy(object)
    return shots.assign(outcome=np.where(outcomes == "unknown", np.where(which, outcome, "wasted"), outcomes))


def as_misses(shots: pd.DataFrame) -> pd.DataFrame:
    return _settled(shots, scored_p_kill(shots) < 1, "miss")


def as_kills(shots: pd.DataFrame, spare: int = 0, among: ArrayLike = True) -> pd.DataFrame:
    """Shots (`with_room`) whose unknowns kill, the least likely first, until `spare` targets are left."""
    p = scored_p_kill(shots)
    can = (shots["outcome"] == "unknown").to_numpy() & (p > 0) & np.asarray(among)
    turn = pd.Series(np.where(can, p, np.nan)).groupby(number_sides(shots)).rank(method="first")
    return _settled(shots, turn.to_numpy() <= shots["room"].to_numpy() - spare, "kill")


def verdict_ranges(shots: pd.DataFrame) -> dict[tuple[str, str], tuple[str, str]]:
    """For each run and side, the worst and best verdicts that settling its unknown shots could give.

    More kills are not always luckier, since a cleared run's last kill is held out of its unlucky tail. So the
    best is sought also with the run left uncleared, and with its known last kill left as the last.
    """
    shots = with_room(shots)
    before_last_kill = (shots["outcome"] == "kill")[::-1].groupby(number_sides(shots)[::-1]).cummax()[::-1]
    ways = [as_misses(shots), as_kills(shots), as_kills(shots, spare=1), as_kills(shots, among=before_last_kill)]
    scored = [score_shots(way) for way in ways]
    ranks = np.array([each["verdict"].replace("no rolls", "ordinary").map(VERDICTS.index) for each in scored])
    keys = zip(scored[0]["run"], scored[0]["side"], strict=True)
    return {key: (VERDICTS[min(each)], VERDICTS[max(each)]) for key, each in zip(keys, ranks.T, strict=True)}

"""Are the dice broken? Kills against expected over many runs."""

from dataclasses import dataclass
from math import sqrt

import pandas as pd

from hotwash.dice.kills import tails_of_many
from hotwash.dice.luck import Luck, verdicts
from hotwash.trial.cells import ROLLED, SIDES, SideName
from hotwash.trial.faults import Faults
from hotwash.trial.scoring import ready, scored_p_kill
from hotwash.trial.unsettled import as_kills, as_misses, with_room


@dataclass(frozen=True)
class DiceCheck:
    side: SideName
    weapon: str | None
    """None for all the side's weapons together."""
    unknown: int
    worst: Luck | None
    best: Luck | None
    """The two ends of the ways to settle the `unknown` shots: the same if there are none, and None if
    one has no P_kill."""
    dice_known: bool
    """False where misses may hide shots that never arrived."""

    @property
    def tail(self) -> float:
        """The smaller tail, under the settling that is kindest to the dice."""
        return min(self.best.p_unlucky, self.worst.p_lucky) if self.worst and self.best else 1.0


def dice_check(shots: pd.DataFrame, p_kill: float | None = None) -> list[DiceCheck]:
    """Kills against expected, given the rolls made, for each side and then each of its weapons.

    >>> [check] = dice_check(pd.DataFrame({"run": [1, 1, 2], "outcome": ["kill", "miss", "miss"]}), 0.5)
    >>> check.worst.kills, check.worst.expected, check.worst.verdict
    (1, 1.5, 'ordinary')
    """
    shots = ready(shots, p_kill, Faults())
    shots = with_room(shots[shots["outcome"].isin([*ROLLED, "unknown"])])
    checks = []
    for side in SIDES:
        mine = shots[shots["side"] == side]
        if len(mine):
            checks.append(_check(mine, side, None))
        if "weapon" in mine and (weapons := mine["weapon"].astype(object).fillna("")).nunique() > 1:
            checks += [_check(rows, side, str(name)) for name, rows in mine.groupby(weapons, sort=False)]
    return checks


def _check(shots: pd.DataFrame, side: SideName, weapon: str | None) -> DiceCheck:
    unknown = int((shots["outcome"] == "unknown").sum())
    worst = best = None
    if not unknown:
        worst = best = _total(shots)
    elif not shots["p_kill"].hasnans:
        worst, best = _total(as_misses(shots)), _total(as_kills(shots))
    return DiceCheck(side, weapon, unknown, worst, best, dice_known=not shots["arriving"].hasnans)


def _total(shots: pd.DataFrame) -> Luck:
    p = scored_p_kill(shots)[shots["outcome"].isin(ROLLED)]
    kills, expected, sigma = int((shots["outcome"] == "kill").sum()), float(p.sum()), sqrt(p @ (1 - p))
    tails = tails_of_many(p, kills)
    z = (kills - expected) / sigma if sigma else 0.0
    return Luck(len(p), kills, expected, sigma, z, False, *tails, verdicts(*tails)[0], None, None)

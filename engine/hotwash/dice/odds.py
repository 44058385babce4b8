"""Will these missiles kill that many targets?"""

from typing import TYPE_CHECKING

import numpy as np

from hotwash import limits
from hotwash.dice import checks
from hotwash.dice.kills import at_least
from hotwash.dice.p_kill import Floats, PKill, per_shot

if TYPE_CHECKING:
    import pandas as pd

NEARLY = 1 - 1e-12
"""A chance that is this share of another differs from it by rounding alone."""


def success_grid(missiles: int, targets: int, p_kill: PKill, p_intercept: float = 1) -> Floats:
    """`success_probability` by [missiles, targets], both counted from 0."""
    missiles = checks.whole("missiles", missiles, limits.MISSILES)
    targets = checks.whole("targets", targets, limits.TARGETS)
    return at_least(per_shot(p_kill, missiles), targets, checks.probability("p_intercept", p_intercept))


def success_probability(missiles: int, targets: int, p_kill: PKill, p_intercept: float = 1) -> float:
    """The chance of at least `targets` kills from `missiles` shots.

    A best case: there is time to fire every missile, and none is spent on a dead target. Each arrives
    with chance `p_intercept`, and then kills with chance `p_kill`. That is a number, a frozen
    `scipy.stats.beta` (one unknown value, shared by the shots given that same object), or a list with
    one of those for each shot. Source: MacLeod (2012), "Display option 1".

    >>> round(success_probability(16, 8, 0.5), 10)
    0.5981903076
    """
    return float(success_grid(missiles, targets, p_kill, p_intercept)[-1, -1])


def success_table(p_kill: PKill, missiles: int = 16, targets: int = 8, p_intercept: float = 1) -> "pd.DataFrame":
    """`success_probability` for 1 to `missiles` (rows) against 1 to `targets` (columns).

    With one `p_kill` for each shot, a row fires the first of them.

    >>> float(success_table(0.5).loc[5, 5])
    0.03125
    """
    import pandas as pd

    table = pd.DataFrame(success_grid(missiles, targets, p_kill, p_intercept))
    return table.iloc[1:, 1:].rename_axis(index="missiles", columns="targets")


def meets(chance: Floats, confidence: float) -> np.ndarray:
    """Whether each chance reaches `confidence`, forgiving rounding. Only the certain reaches 1."""
    return chance >= (1 if confidence == 1 else confidence * NEARLY)


def missiles_needed(targets: int, p_kill: PKill, confidence: float, p_intercept: float = 1) -> int | None:
    """The fewest missiles of one kind whose `success_probability` reaches `confidence`.

    None if 1,000 are not enough.

    >>> missiles_needed(8, 0.5, confidence=0.9)
    21
    """
    confidence = checks.probability("confidence", confidence)
    [shot] = per_shot(p_kill, 1)
    for missiles in (48, 200, limits.MISSILES):
        enough = meets(success_grid(missiles, targets, shot, p_intercept)[:, -1], confidence)
        if enough.any():
            return int(enough.argmax())
    return None

"""Each pair of tactics: the verdict, and the runs that would settle it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from typing import Literal

import numpy as np
import pandas as pd

from hotwash.dice.tactics_plan import MOST_RUNS, information_gained, runs_needed
from hotwash.dice.tactics_rate import rate_of
from hotwash.dice.tactics_shuffle import (
    INTERIM_LEVEL,
    LEVEL,
    SHUFFLES,
    Counts,
    Runs,
    Shuffled,
    holm,
    permutation_test,
    worst_p,
)

SMALLEST_GAP = 0.05

Obstacle = Literal["unrecorded", "no shared scenario", "too few runs", "unknown shots", "interim", "chance"]


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    p: float
    """Holm-adjusted. 1 where there is nothing to test."""
    better: str | None
    """The one that earns more intercepts per shot. None for "cannot tell yet"."""
    obstacle: Obstacle | None
    """Why there is no `better`."""
    gap: float | None
    """The intercept rate of `a` less that of `b`, within scenarios."""
    more_runs: int | None
    """For the two together, to have an 80% chance of showing `gap_sought`.

    At the interim level while a log grows with no plan. Where only the plan holds back a verdict, its runs left."""

    @property
    def gap_sought(self) -> float:
        return max(abs(self.gap or 0), SMALLEST_GAP)


def compare_pairs(runs: pd.DataFrame, tactics: Sequence[str], interim: bool, runs_left: int = 0) -> list[Pair]:
    """`runs` are those of `count_runs` whose logs record no-intercepts. `runs_left` are still planned."""
    names, level = list(combinations(tactics, 2)), INTERIM_LEVEL if interim else LEVEL
    rounds = ceil(3 * len(names) / level / SHUFFLES)
    rolls, tries, unknown = (runs[name].to_numpy(int) for name in ("rolls", "tries", "unknown"))
    scenario, flew = pd.factorize(runs["scenario"])[0], {name: (runs["tactic"] == name).to_numpy() for name in tactics}
    rows = [flew[a] | flew[b] for a, b in names]
    flown = [Runs(rolls[at], tries[at], flew[a][at], scenario[at]) for (a, _), at in zip(names, rows, strict=True)]
    tests = [permutation_test(each, rounds) for each in flown]
    worst = [_allowing_for(unknown[at], each, test, rounds) for test, each, at in zip(tests, flown, rows, strict=True)]
    adjusted = holm([test.p for test in tests]), holm(worst), holm([test.least for test in tests])

    def passes(p: float) -> bool:
        return p < level if interim else p <= level

    pairs = []
    for (a, b), each, test, p, unsettled, least in zip(names, flown, tests, *adjusted, strict=True):
        gap, more = _gap_and_runs(each, (LEVEL if runs_left else level) / len(names))
        obstacles: dict[Obstacle, bool] = {
            "unrecorded": not (tries[flew[a]].any() and tries[flew[b]].any()),
            "no shared scenario": gap is None,
            "too few runs": least > LEVEL,
            "chance": p > LEVEL,
            "interim": not passes(p),
            "unknown shots": not passes(unsettled),
        }
        obstacle = next((name for name, holds in obstacles.items() if holds), None)
        more = runs_left if obstacle == "interim" and runs_left else more
        better = None if obstacle else a if test.lead > 0 else b
        pairs.append(Pair(a, b, float(p), better, obstacle, gap, more if obstacle else None))
    return pairs


def _allowing_for(unknown: Counts, runs: Runs, test: Shuffled, rounds: int) -> float:
    """A pair's p at its worst. One that names no winner anyway is not searched."""
    if not unknown.any():
        return test.p
    return max(test.p, worst_p(runs, unknown, test.lead, rounds)) if test.p <= LEVEL else 1.0


def _gap_and_runs(runs: Runs, level: float) -> tuple[float | None, int | None]:
    if not (groups := runs.shared()):
        return None, None
    gaps, weights = [], []
    for group in groups:
        a, b = group[runs.first[group]], group[~runs.first[group]]
        gaps.append(runs.rolls[a].sum() / runs.tries[a].sum() - runs.rolls[b].sum() / runs.tries[b].sum())
        weights.append(len(a) * len(b) / len(group))
    gap, used = float(np.average(gaps, weights=weights)), np.concatenate(groups)
    each = used[runs.first[used]], used[~runs.first[used]]
    variance = sum(rate.run_variance for at in each if (rate := rate_of(runs.rolls[at], runs.tries[at])))
    needed = runs_needed(max(abs(gap), SMALLEST_GAP), variance, level) or MOST_RUNS
    return gap, max(sum(max(needed - len(at), 0) for at in each), 2)


@dataclass(frozen=True)
class NextRun:
    tactic: str
    scenario: str
    runs: int
    """Those so far that the test can use."""
    worth: float
    """What one more would tell, as a share of what the most telling run would."""


def next_runs(runs: pd.DataFrame, tactics: Sequence[str], pairs: Sequence[Pair]) -> list[NextRun]:
    """Where one more run would most narrow the gaps still open (or all, if none is), the most telling first."""
    runs = runs[runs["tries"] > 0]
    if runs.empty or not pairs:
        return []
    counts = runs.groupby(["tactic", "scenario"]).size().unstack(fill_value=0).reindex([*tactics], fill_value=0)
    own = [runs[runs["tactic"] == name] for name in tactics]
    rates = [rate_of(mine["rolls"], mine["tries"]) or rate_of(runs["rolls"], runs["tries"]) for mine in own]
    wanted = [(tactics.index(p.a), tactics.index(p.b)) for p in [p for p in pairs if p.obstacle] or pairs]
    gained = information_gained(counts.to_numpy(float), np.array([r.run_variance for r in rates if r]), wanted)
    flown, worth = counts.to_numpy(), gained / max(gained.max(), 1e-18)
    found = [
        NextRun(tactics[row], str(counts.columns[column]), int(flown[row, column]), float(worth[row, column]))
        for row, column in np.argwhere(worth > 0)
    ]
    return sorted(found, key=lambda cell: -cell.worth)

"""Tactics, compared on what the dice do not decide."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

import pandas as pd

from hotwash import limits
from hotwash.dice.tactics_rate import rate_of
from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial
from hotwash.trial.tactic_pairs import NextRun, Pair, compare_pairs, next_runs
from hotwash.trial.tactic_runs import FullLoadout, count_runs, full_loadout, only_one


@dataclass(frozen=True)
class PerRun:
    mean: float
    least: int
    most: int


@dataclass(frozen=True)
class Tactic:
    """Blue's record with one tactic."""

    tactic: str
    runs: int
    kills: PerRun
    losses: PerRun | None
    conceded: PerRun | None
    """Red's rolls. Like `losses`, from the logs that record Red."""
    excess_kills: float
    """Kills less expected, over all the rolls made: what the dice gave."""
    excess_sigma: float
    excess_bounds: tuple[float, float]
    """However the `unknown` shots are settled, `excess_kills` stays within these."""
    unknown: int
    dice_known: bool
    """False where misses may hide shots that never arrived."""
    intercept_rate: float | None
    """From the logs that record no-intercepts."""
    interval: tuple[float, float] | None
    """95%, with the run as the unit."""
    run_rates: tuple[tuple[str, int, int], ...]
    """Each run behind the rate: its name, its rolls, and its rolls + no-intercepts."""
    success: float | None
    """The chance that the full loadout kills every target, at this intercept rate."""
    success_interval: tuple[float, float] | None
    only_one: Mapping[str, str]
    """The `crew`, `day` or `log` that all its runs share."""


@dataclass(frozen=True)
class Comparison:
    tactics: tuple[Tactic, ...]
    pairs: tuple[Pair, ...]
    next_runs: tuple[NextRun, ...]
    loadout: FullLoadout | None
    interim: bool
    flown: int
    """Finished runs, with a tactic or not."""
    untagged: int
    """Runs left out for having no tactic."""
    unrecorded: int
    """Runs left out of the intercept rates, as their logs cannot tell a no-intercept from a miss."""
    red_unknown: int


def compare_tactics(trial: Trial) -> Comparison:
    """Does one tactic earn Blue more intercepts per shot than another, in a trial from `open_trial`?

    Shots in a run are not independent, so runs are the unit of a two-sided permutation test, within
    scenarios and Holm-adjusted over pairs, at 5%. While the trial is short of its `planned_runs`, or is
    growing with no plan, a winner needs p < 0.001. None is named that `unknown` shots could overturn.

    >>> from hotwash import open_trial
    >>> [pair] = compare_tactics(open_trial()).pairs
    >>> pair.a, pair.b, pair.better
    ('Grinder', 'Wall', 'Wall')
    """
    if not isinstance(trial, Trial):
        raise HotwashError(f"trial must be what open_trial gives, not a {type(trial).__name__}")
    finished, planned = count_runs(trial), trial.settings.planned_runs
    runs = finished[finished["tactic"] != ""]
    if len(names := list(runs["tactic"].unique())) > limits.TACTICS:
        raise HotwashError(f"The trial has {len(names):,} tactics, over the limit of {limits.TACTICS} to compare")
    interim = len(finished) < planned if planned else trial.growing
    recorded, loadout, shared = runs[runs["recorded"]], full_loadout(trial, runs), only_one(trial, runs)
    pairs = compare_pairs(recorded, names, interim, max((planned or 0) - len(finished), 0))
    return Comparison(
        tuple(_tactic(name, runs[runs["tactic"] == name], loadout, shared[name]) for name in names),
        tuple(pairs),
        tuple(next_runs(recorded, names, pairs)),
        loadout,
        interim,
        flown=len(finished),
        untagged=len(finished) - len(runs),
        unrecorded=int((~runs["recorded"] & (runs["fired"] > 0)).sum()),
        red_unknown=int(runs["red_unknown"].sum()),
    )


def _per_run(counts: "pd.Series[int]") -> PerRun:
    return PerRun(float(counts.mean()), int(counts.min()), int(counts.max()))


def _tactic(name: str, runs: pd.DataFrame, loadout: FullLoadout | None, shared: Mapping[str, str]) -> Tactic:
    tried, against = runs[runs["recorded"] & (runs["tries"] > 0)], runs[runs["red_recorded"] > 0]
    rate, excess = rate_of(tried["rolls"], tried["tries"]), float(runs["kills"].sum() - runs["expected"].sum())
    ends = rate.interval if rate else None
    return Tactic(
        name,
        len(runs),
        kills=_per_run(runs["kills"]),
        losses=_per_run(against["losses"]) if len(against) else None,
        conceded=_per_run(against["conceded"]) if len(against) else None,
        excess_kills=excess,
        excess_sigma=sqrt(runs["variance"].sum()),
        excess_bounds=(excess - float(runs["could_lose"].sum()), excess + float(runs["could_gain"].sum())),
        unknown=int(runs["unknown"].sum()),
        dice_known=not runs["blind"].any(),
        intercept_rate=rate.value if rate else None,
        interval=ends,
        run_rates=tuple(zip(tried.index, tried["rolls"].tolist(), tried["tries"].tolist(), strict=True)),
        success=loadout.success(rate.value) if loadout and rate else None,
        success_interval=(loadout.success(ends[0]), loadout.success(ends[1])) if loadout and ends else None,
        only_one=shared,
    )

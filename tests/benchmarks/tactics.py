"""How often the comparison of tactics names a winner, rightly and wrongly, and how long it takes."""

from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import hotwash
from benchmarks.measure import Row, duration, median_seconds
from benchmarks.synthetic import write_log
from hotwash_dashboards.boards.tactics import planner
from simulated_tactics import LONG, SHORT, killed_a_fifth_more, trials, winners

TRIALS = 10_000


def _false_alarms():
    for what, rate, a, b, most in (
        ("6 runs each", 0.7, (6, {}), (6, {}), 0.05),
        ("6 runs each, 8 missiles", 0.7, (6, {"missiles": 8}), (6, {"missiles": 8}), 0.05),
        ("4 short runs against 16 long", 0.7, (4, SHORT), (16, LONG), 0.08),
    ):
        flown = trials(TRIALS, (a[0], rate, a[1]), (b[0], rate, b[1]))
        named, error = abs(winners(*flown)).mean(), 2 * sqrt(most * (1 - most) / TRIALS)
        naive = f"20% more kills: {killed_a_fifth_more(*flown).mean():.1%}"
        yield Row(f"False alarms, {what}", f"{named:.1%}", naive, "", f"≤ {most:.0%}", bool(named <= most + error))


def _power():
    plan = hotwash.plan_runs(0.85, 0.7)
    for runs in (6, 12, plan.runs, 24):
        named = (winners(*trials(TRIALS, (runs, 0.85, {}), (runs, 0.7, {}))) == 1).mean()
        goal = ("≥ 75%", bool(named >= 0.75)) if runs == 24 else ()
        yield Row(f"Power, {runs} runs each", f"{named:.1%}", f"planner: {plan.power(runs):.1%}", "", *goal)


def rows(options):
    yield from _false_alarms()
    yield from _power()
    with TemporaryDirectory() as folder:
        shots = hotwash.read_log(write_log(Path(folder, "shots.csv"), 5000))[["run", "outcome", "p_kill"]].astype(str)
        shots["tactic"] = shots["run"].astype(int) % 2
        shots.loc[::5, "outcome"] = "no-intercept"
        shots.to_csv(log := Path(folder, "tactics.csv"), index=False)
        trial = hotwash.open_trial(log)
    calls = {
        "Compare two tactics, 5,000 runs": lambda: hotwash.compare_tactics(trial),
        "The planner's page": lambda: planner.page(planner.Inputs()),
    }
    for what, seconds in zip(calls, median_seconds(options.repeats, *calls.values()), strict=True):
        yield Row(what, duration(seconds))

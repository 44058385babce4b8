"""The permutation test against brute force, its error rates, and the planner against simulation."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats

from hotwash import HotwashError, plan_runs
from hotwash.dice.tactics_rate import rate_of
from hotwash.dice.tactics_shuffle import Runs, holm, permutation_test, worst_p
from simulated_tactics import LONG, SHORT, fly, trials, winners


def runs_of(first, second, scenario=None):
    rolls, tries = np.array([*first, *second]).T
    return Runs(rolls, tries, np.arange(len(rolls)) < len(first), np.array(scenario or [0] * len(rolls)))


def studentised(runs, chosen):
    rates, variance = [], 0
    for mine in (list(chosen), [at for at in range(len(runs.rolls)) if at not in chosen]):
        rolls, tries = runs.rolls[mine], runs.tries[mine]
        rates.append(rolls.sum() / tries.sum())
        variance += ((rolls - rates[-1] * tries) ** 2).sum() / tries.sum() ** 2 * len(mine) / (len(mine) - 1)
    return abs(rates[0] - rates[1]) / variance**0.5


@pytest.mark.parametrize(("a", "b", "scenario"), [(4, 4, None), (3, 7, None), (7, 3, None), (4, 4, [0, 1] * 4)])
def test_p_matches_brute_force(a, b, scenario):
    rolls, tries, _ = fly(np.random.default_rng(a), (a + b,), 0.6)
    runs = Runs(rolls, tries, np.arange(a + b) < a, np.array(scenario or [0] * (a + b)))
    deals = [c for c in combinations(range(a + b), a) if runs.scenario[list(c)].sum() == runs.scenario[:a].sum()]
    seen = studentised(runs, range(a))
    assert permutation_test(runs).p == pytest.approx(np.mean([studentised(runs, c) >= seen - 1e-9 for c in deals]))


@pytest.mark.parametrize("each", [30, 400])
def test_seeded_shuffles_repeat_and_follow_student(each):
    rolls, tries, _ = fly(np.random.default_rng(3), (2 * each,), 0.6)
    runs = Runs(rolls, tries, np.arange(2 * each) < each, np.zeros(2 * each, int))
    assert permutation_test(runs) == permutation_test(runs)
    student = 2 * stats.t.sf(studentised(runs, range(each)), 2 * each - 2)
    assert permutation_test(runs).p == pytest.approx(student, abs=0.02)


def test_three_against_three_cannot_reach_five_percent():
    found = permutation_test(runs_of([(9, 9)] * 3, [(0, 9)] * 3))
    assert (found.p, found.least, found.lead) == (0.1, 0.1, 1)


def test_the_lead_is_within_scenarios_even_against_the_pooled_rates():
    first, second = [(19, 20)] * 3 + [(9, 20)] * 8, [(16, 20)] * 8 + [(6, 20)] * 3
    found = permutation_test(runs_of(first, second, [0] * 3 + [1] * 8 + [0] * 8 + [1] * 3))
    assert (found.lead, found.p < 0.001) == (1, True)


def test_the_worst_settling_matches_brute_force():
    first, second = [(8, 10), (9, 10), (7, 9), (8, 8), (9, 11)], [(5, 10), (6, 11), (7, 10), (4, 9), (6, 9)]
    ways = product([(0, 0), (0, 1), (1, 1)], repeat=3)
    every = [runs_of([*np.add(first[:2], [x, y]), *first[2:]], [np.add(second[0], z), *second[1:]]) for x, y, z in ways]
    worst = worst_p(runs_of(first, second), np.array([1, 1, 0, 0, 0, 1, 0, 0, 0, 0]), 1)
    assert worst == max(permutation_test(runs).p for runs in every)
    assert worst_p(runs_of(first, second), np.full(10, 4), 1) > 0.05


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_the_interval_covers_the_rate():
    rolls, tries, _ = fly(np.random.default_rng(1), (1000, 6), 0.8, correlation=0.2)
    ends = np.array([rate_of(*runs).interval for runs in zip(rolls, tries, strict=True)])
    truth = rolls.sum() / tries.sum()
    assert 0.94 <= np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1])) < 0.995


def test_false_alarms_at_six_runs_each():
    named = abs(winners(*trials(2000, (6, 0.7, {}), (6, 0.7, {})))).mean()
    assert 0.02 < named <= 0.05 + 2 * (0.05 * 0.95 / 2000) ** 0.5


def test_false_alarms_at_four_short_runs_against_sixteen_long():
    assert abs(winners(*trials(2000, (4, 0.7, SHORT), (16, 0.7, LONG)))).mean() <= 0.08


def test_power_at_twenty_four_runs_each():
    assert (winners(*trials(2000, (24, 0.85, {}), (24, 0.7, {}))) == 1).mean() >= 0.75


@pytest.mark.parametrize(
    ("a", "b", "run"), [(0.85, 0.7, {}), (0.9, 0.6, {}), (0.4, 0.7, {"missiles": 8, "targets": 2, "correlation": 0.3})]
)
def test_the_planner_agrees_with_simulation(a, b, run):
    plan = plan_runs(a, b, **run)
    named = winners(*trials(1000, (plan.runs, a, run), (plan.runs, b, run))) == np.sign(a - b)
    assert named.mean() == pytest.approx(plan.power(plan.runs), abs=0.04)
    assert plan.power(plan.runs - 1) < 0.8 <= plan.power(plan.runs)


def test_the_planner_at_its_ends():
    assert plan_runs(0.7, 0.7).runs is None
    assert plan_runs(1, 0).runs == 4
    assert plan_runs(0.85, 0.7, tactics=4).runs > plan_runs(0.85, 0.7).runs
    assert plan_runs(0.8, 0.6, p_kill=0, correlation=0).variance == pytest.approx((0.16 + 0.24) / 16)
    assert plan_runs(0.8, 0.6, p_kill=0, correlation=1).variance == pytest.approx(0.16 + 0.24)
    with pytest.raises(HotwashError, match="rate_b must be a probability"):
        plan_runs(0.8, 70)

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta

from exact import beta_sequence, chance, chances, close, longest
from hotwash import streak_odds, streak_probability
from hotwash.dice.kills import in_any_run


def test_known_values():
    odds = streak_odds(16, 4, 0.5, runs=10)
    assert (odds.p_these_shots, odds.p_in_run, round(odds.p_in_any_run, 4)) == (0.0625, 25888 / 65536, 0.9934)
    assert streak_probability(16, 3, 0.75) == pytest.approx(0.1600591538, abs=5e-11)
    assert streak_probability(16, 3, 0.25, of="kill") == pytest.approx(0.1600591538, abs=5e-11)


@given(st.lists(chances, max_size=7), st.integers(0, 5), st.sampled_from(["miss", "kill"]))
def test_against_brute_force(p, length, of):
    exact = chance(p, lambda kills: longest(kills, of == "kill") >= length)
    assert streak_probability(len(p), length, p, of) == close(exact)


@pytest.mark.parametrize("length", [1, 3, 7])
def test_uncertain_p_kill_against_brute_force(length):
    runs = [kills for kills in product([False, True], repeat=7) if longest(kills) >= length]
    exact = sum(beta_sequence(6, 4, sum(kills), 7 - sum(kills)) for kills in runs)
    assert streak_probability(7, length, beta(6, 4)) == close(exact)


def test_far_tails():
    p = Fraction(0.9)
    exact = (1 - p) ** 200 * (1 + 100 * p)  # no room for two such streaks
    assert streak_probability(300, 200, 0.9) == close(exact)
    assert streak_odds(300, 200, 0.9, runs=7).p_in_any_run == close(1 - (1 - exact) ** 7)


def test_repeated_runs_never_make_a_streak_certain():
    never, likely, always = in_any_run([0, 0.5, 1], 1000)
    assert never == 0 < likely < always == 1

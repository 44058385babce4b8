from math import inf

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import exact
from exact import binomial, chance, close
from hotwash.dice.kills import tails_of_many
from hotwash.dice.luck import FLAGGED, VERY, Rolls, verdicts


def made(rolls, spare):
    """`spare` targets outlive the run; None where targets are not known."""
    p, killed = zip(*rolls, strict=True)
    return Rolls(p, killed, None if spare is None else sum(killed) + spare)


runs = st.builds(made, exact.rolls, st.sampled_from([None, 0, 1]))


@given(runs)
def test_luck_against_brute_force(run):
    luck, tails = run.luck(), exact.tails(run.p_kill, run.killed, run.targets)
    streak = exact.longest(run.killed)
    assert (luck.p_unlucky, luck.p_lucky) == tuple(map(close, tails))
    assert (luck.verdict, luck.longest_miss_streak) == (exact.verdict(*tails), streak)
    assert luck.p_streak == close(chance(run.p_kill, lambda kills: exact.longest(kills) >= streak))


@given(runs)
def test_kills_again_and_next_run_against_brute_force(run):
    assume(not run.cleared)
    kills, most = sum(run.killed), min(run.targets or inf, len(run.killed))
    again = [chance(run.p_kill, lambda k, n=n: min(sum(k), most) == n) for n in range(most + 1)]
    assert run.kills_again() == pytest.approx([float(p) for p in again])
    assert run.next_run() == (close(sum(again[:kills])), close(sum(again[kills + 1 :])))


@given(exact.rolls)
def test_rolls_needed_and_next_run_of_a_cleared_run_against_brute_force(rolls):
    run = made([*rolls, (0.6, True)], 0)
    more = len(run.killed) + 1

    def needed(kills):
        return next((n for n in range(more) if sum(kills[:n]) == run.targets), more)

    again = [chance(run.p_kill, lambda k, n=n: needed(k) == n) for n in range(more + 1)]
    assert run.rolls_needed() == pytest.approx([float(p) for p in again])
    assert run.next_run() == (close(again[-1]), close(sum(again[:-2])))
    assert run.luck().p_unlucky == close(sum(again[-2:]))


def test_a_cleared_run_is_judged_on_the_rolls_it_needed():
    killed = [False, False, True] * 4
    assert round(Rolls([0.5] * 12, killed, 4).luck().p_unlucky, 3) == 0.113
    assert round(Rolls([0.5] * 12, killed).luck().p_unlucky, 3) == 0.194


def test_the_verdict_follows_the_tail_and_not_sigma():
    luck = Rolls([0.7] * 2, [False] * 2).luck()
    assert (round(luck.z, 1), luck.tail, luck.verdict, luck.sigmas) == (-2.2, close(0.09), "unlucky", None)
    assert list(verdicts([VERY, FLAGGED, 0.16, 1, 1], [1, 1, 1, FLAGGED, VERY])) == [
        *("very unlucky", "unlucky", "ordinary", "lucky", "very lucky")
    ]


@pytest.mark.parametrize(("rolls", "p", "kills", "sigmas"), [(16, 0.9, 12, 2), (19, 0.05, 0, 1), (3, 1, 3, 1)])
def test_a_run_on_a_limit_is_inside(rolls, p, kills, sigmas):
    assert Rolls([p] * rolls, [at < kills for at in range(rolls)]).luck().sigmas == sigmas


@pytest.mark.parametrize(("rolls", "p", "kills"), [(20, 0.1, 20), (200, 0.1, 200), (210, 0.9, 4)])
def test_far_tails(rolls, p, kills):
    luck = Rolls([p] * rolls, [at < kills for at in range(rolls)]).luck()
    assert luck.tail == close(binomial(rolls, p, range(kills + 1) if luck.bad else range(kills, rolls + 1)))


@pytest.mark.parametrize(("rolls", "kills"), [(0, 0), (64, 16), (129, 5), (450, 170)])
def test_tails_of_many_rolls(rolls, kills):
    tails = binomial(rolls, 0.25, range(kills + 1)), binomial(rolls, 0.25, range(kills, rolls + 1))
    assert tails_of_many(np.full(rolls, 0.25), kills) == tuple(map(close, tails))

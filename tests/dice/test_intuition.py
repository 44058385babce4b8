from itertools import pairwise, product

import numpy as np
import pytest

import hotwash
from hotwash.dice.intuition import fly_again, fly_twice, rolls_of


def test_typed_shots_score_as_the_same_run_in_a_log(worked_luck):
    for run, shots, p_kill, targets in [
        ("slow-clear", "MMKMMMKMMKMK", 0.5, 4),
        ("mixed", "mm nm mkm", [0.6] * 4 + [0.85] * 3, 6),
    ]:
        expected = next(row for row in worked_luck if row["run"] == run)
        assert vars(hotwash.how_unlucky(shots, p_kill, targets)).items() <= expected.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("KZ", 0.5), "letter Z"),
        (("NN", 0.5), "No dice"),
        (("KU", 0.5), "unknown"),
        (("K", 0), "P_kill 0"),
        (("KK", 0.5, 1), "more kills than targets"),
        (("KM", hotwash.p_kill_between(0.4, 0.6)), "known"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(hotwash.HotwashError, match=cause):
        hotwash.how_unlucky(*arguments)


@pytest.mark.parametrize(("shots", "targets"), [("MMKMMM", None), ("KKKMK", 6), ("MMKMMMK", 2), ("KMKK", 3)])
def test_flights_fall_in_the_quoted_tail_as_often_as_it_says(shots, targets):
    rolls = rolls_of(shots, np.linspace(0.3, 0.7, len(shots)), targets)
    flights = fly_again(rolls, 10_000, seed=1)
    assert np.mean([in_tail for _, in_tail in flights]) == pytest.approx(rolls.luck().tail, abs=0.015)
    assert fly_again(rolls, 3, seed=1) == flights[:3]


def test_alternation_against_every_sequence():
    switches = np.array([sum(a != b for a, b in pairwise(each)) for each in product("KM", repeat=9)])
    found = hotwash.alternation("KMKKKMKMM")
    assert (found.switches, found.longest_streak) == (5, 3)
    assert (found.p_as_many, found.p_as_few) == pytest.approx((np.mean(switches >= 5), np.mean(switches <= 5)))


def test_the_best_runs_are_ordinary_the_second_time():
    best = fly_twice(20_000, 16, 0.5, seed=0)[-2000:].mean(axis=0)
    assert best[0] > 11 and best[1] == pytest.approx(8, abs=0.15)

from fractions import Fraction
from itertools import product
from math import comb, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta

import hotwash
from exact import beta_sequence, binomial, chance, chances, close
from hotwash import HotwashError, missiles_needed, p_kill_between, success_probability


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        ((16, 8, 0.5), 0.5981903076),
        ((16, 6, 0.6), 0.9808580824),
        ((16, 6, 0.6, 0.8), 0.8626138073),
        ((16, 6, beta(6, 4)), 0.9018279715),
        ((16, 6, beta(b=4, a=6)), 0.9018279715),
        ((16, 6, [beta(6, 4)] * 8 + [beta(6, 4)] * 8), 0.9439899025),
        ((12, 8, [0.6] * 8 + [0.85] * 4), 0.6822471629),
    ],
)
def test_known_values(arguments, value):
    assert success_probability(*arguments) == pytest.approx(value, abs=5e-11)


@pytest.mark.parametrize(
    ("missiles", "targets", "p", "value"),
    [(0, 0, 0.5, 1), (0, 1, 0.5, 0), (3, 0, 0, 1), (3, 1, 0, 0), (3, 3, 1, 1), (3, 4, 1, 0), (0, 1, [], 0)],
)
def test_certain_and_impossible(missiles, targets, p, value):
    assert success_probability(missiles, targets, p) == value


def test_the_nearly_certain_and_nearly_impossible_stay_so():
    assert 0 < success_probability(200, 200, 0.001) < success_probability(1000, 1, 0.9) < 1


@pytest.mark.parametrize(("missiles", "targets", "p"), [(20, 20, 0.1), (200, 200, 0.1), (300, 150, 1 / 64)])
def test_far_tails(missiles, targets, p):
    exact = binomial(missiles, p, range(targets, missiles + 1))
    assert success_probability(missiles, targets, p) == close(exact)


@pytest.mark.parametrize(
    ("missiles", "targets", "a", "b"),
    [(200, 200, 2, 600), (200, 190, 5, 500), (120, 100, 0.5, 0.5), (60, 50, 0.25, 40), (99, 99, 1e5, 9e5)],
)
def test_far_tails_with_uncertain_p_kill(missiles, targets, a, b):
    exact = sum(comb(missiles, k) * beta_sequence(a, b, k, missiles - k) for k in range(targets, missiles + 1))
    assert success_probability(missiles, targets, beta(a, b)) == close(exact)


@given(st.lists(chances, max_size=7), st.integers(0, 8), chances)
def test_mixed_p_kill_against_brute_force(p, targets, arrives):
    exact = chance([Fraction(each) * Fraction(arrives) for each in p], lambda kills: sum(kills) >= targets)
    assert success_probability(len(p), targets, p, arrives) == close(exact)


SHAPES = {"long": (6, 4), "short": (0.5, 2)}
BETAS = {name: beta(*shape) for name, shape in SHAPES.items()}


@given(st.lists(st.sampled_from([*SHAPES, 0.25]), max_size=5), st.integers(0, 4), st.sampled_from([1, 0.75]))
def test_uncertain_weapons_against_brute_force(weapons, targets, arrives):
    exact = 0
    for ends in product("KMN", repeat=len(weapons)):
        if ends.count("K") >= targets:
            shots, lost = list(zip(weapons, ends, strict=True)), ends.count("N")
            p = Fraction(arrives) ** (len(ends) - lost) * (1 - Fraction(arrives)) ** lost
            for name, shape in SHAPES.items():
                p *= beta_sequence(*shape, shots.count((name, "K")), shots.count((name, "M")))
            exact += p * Fraction(1, 4) ** shots.count((0.25, "K")) * Fraction(3, 4) ** shots.count((0.25, "M"))
    dice = [BETAS.get(weapon, weapon) for weapon in weapons]
    assert success_probability(len(dice), targets, dice, arrives) == close(exact)


def test_a_table_row_fires_the_first_missiles():
    dice = [BETAS["long"], 0.9, BETAS["short"], BETAS["long"], BETAS["short"]]
    for (missiles, targets), p in hotwash.success_table(dice, 5, 3).stack().items():
        assert p == close(success_probability(missiles, targets, dice[:missiles]))


@pytest.mark.parametrize(
    "ends", [(0.4, 0.6), (0.001, 0.999), (0.5, 0.501), (0.001, 0.002), (0.998, 0.999), (0.9, 0.999)]
)
def test_a_range_holds_nine_tenths(ends):
    dice = p_kill_between(*ends)
    assert beta(dice.a, dice.b).cdf(ends) == pytest.approx([0.05, 0.95])


@pytest.mark.parametrize(
    ("targets", "p", "sure", "needed"),
    [(8, 0.5, 0.5, 15), (1, 0.9, 0.99, 2), (3, 1, 1, 3), (1, 0.9, 1, None), (1, 0, 0.5, None), (1, 0.01, 0.9, 230)],
)
def test_missiles_needed(targets, p, sure, needed):
    assert missiles_needed(targets, p, sure) == needed


@pytest.mark.parametrize(
    ("function", "arguments", "word"),
    [
        *(("success_probability", (bad, 1, 0.5), "missiles") for bad in (-1, 1.5, 1001, "4", True, nan)),
        *(("success_probability", (2, 1, bad), "p_kill") for bad in (-0.1, 60, nan, None, "0.5", [0.5])),
        *(("success_probability", (2, 1, bad), "p_kill") for bad in (beta(-1, 2), beta(2, 2, 0, 2), beta)),
        ("success_probability", (2, 1, beta([2, 3], 4)), "p_kill"),
        ("success_probability", (2, 1, beta(float("inf"), 4)), "p_kill"),
        ("success_probability", (2, 201, 0.5), "targets"),
        ("success_probability", (2, 1, 0.5, 1.1), "p_intercept"),
        ("missiles_needed", (2, 0.5, 90), "confidence"),
        ("p_kill_between", (0.6, 0.4), "range"),
        ("kill_band", (16, 0.5, -1), "sigmas"),
        ("region", (16, 8, BETAS["long"]), "p_kill"),
        ("streak_probability", (16, -1, 0.5), "length"),
        ("streak_probability", (16, 4, 0.5, "hit"), "hit"),
        ("streak_odds", (16, 4, 0.5, 0), "runs"),
        ("streak_odds", (16, 4, BETAS["long"]), "known"),
    ],
)
def test_bad_arguments_are_named(function, arguments, word):
    with pytest.raises(HotwashError, match=word):
        getattr(hotwash, function)(*arguments)

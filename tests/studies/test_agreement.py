"""Agreement, against published values and brute force."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from hotwash import HotwashError
from hotwash.studies.agreement import Estimate, cohen_kappa, fleiss_kappa, intraclass, williams_index

RATINGS = np.random.default_rng(2).binomial(3, np.linspace(0.05, 0.95, 25)[:, None], (25, 4))


def matching(table, pairs):
    return np.mean([table[:, a] == table[:, b] for a, b in pairs])


def test_shrout_and_fleiss():
    """The worked example of Shrout and Fleiss (1979), a row a judge."""
    found = intraclass(np.transpose([[9, 6, 8, 7, 10, 6], [2, 1, 4, 1, 5, 2], [5, 3, 6, 2, 6, 4], [8, 2, 8, 6, 9, 7]]))
    assert [round(each.value, 2) for each in found.values()] == [0.17, 0.29, 0.71, 0.44, 0.62, 0.91]
    assert (found["ICC2"].low, found["ICC2"].high, found["ICC3"].low) == approx((0.019, 0.761, 0.342), abs=5e-4)


def test_fleiss_kappa_by_counting_pairs():
    chance = ((np.bincount(RATINGS.ravel()) / RATINGS.size) ** 2).sum()
    assert fleiss_kappa(RATINGS).value == approx((matching(RATINGS, combinations(range(4), 2)) - chance) / (1 - chance))


@pytest.mark.parametrize(("weights", "power"), [("linear", 1), ("quadratic", 2)])
def test_weighted_kappa_by_crossing_every_case(weights, power):
    a, b = RATINGS[:, :2].T ** 2
    expected = 1 - np.mean(abs(a - b) ** power) / np.mean(abs(a[:, None] - b) ** power)
    assert cohen_kappa(np.column_stack([a, b]), weights).value == approx(expected)


def test_williams_index_and_its_jackknife():
    def index(table):
        return matching(table, [(3, 0), (3, 1), (3, 2)]) / matching(table, combinations(range(3), 2))

    found = williams_index(RATINGS, 3)
    error = stats.sem([25 * index(RATINGS) - 24 * index(np.delete(RATINGS, case, 0)) for case in range(25)])
    assert (found.low, found.high) == approx(stats.t.interval(0.95, 24, index(RATINGS), error))


def test_perfect_agreement_claims_no_interval():
    same = [[1, 1], [2, 2], [4, 4]]
    assert {cohen_kappa(same), *intraclass(same).values()} == {Estimate(1, None, None)}


@pytest.mark.parametrize("statistic", [fleiss_kappa, cohen_kappa, intraclass, williams_index])
@pytest.mark.parametrize(
    ("table", "cause"), [([[1, 2]], "at least 2"), ([[1, 1], [1, 1]], "the same"), ([[1, None], [1, 2]], "no gaps")]
)
def test_what_cannot_be_measured_is_named(statistic, table, cause):
    with pytest.raises(HotwashError, match=cause):
        statistic(table)

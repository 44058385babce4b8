import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta, betabinom

from exact import binomial, chance, chances, close
from hotwash import kill_band, region


@pytest.mark.parametrize(
    ("arguments", "coverage"),
    [((16, 0.5), 0.9787), ((24, 0.5), 0.9361), ((16, 0.9), 0.9830), ((19, 0.05, 1), 0.7547)],
)
def test_coverage_includes_the_limits(arguments, coverage):
    assert round(kill_band(*arguments).coverage, 4) == coverage


@pytest.mark.parametrize(("shots", "p", "ends"), [(16, 0.5, (4, 12)), (0, 0.5, (0, 0)), (5, 0, (0, 0)), (5, 1, (5, 5))])
def test_limits(shots, p, ends):
    band = kill_band(shots, p)
    assert (band.low, band.high) == ends


@given(st.lists(chances, max_size=7), st.sampled_from([0, 1, 2]))
def test_band_against_brute_force(p, sigmas):
    mean, sigma = sum(p), sum(each * (1 - each) for each in p) ** 0.5
    band = kill_band(len(p), p, sigmas)
    assert (band.mean, band.sigma) == pytest.approx((mean, sigma))
    assert band.coverage == close(chance(p, lambda kills: abs(sum(kills) - mean) <= sigmas * sigma + 1e-9))


def test_uncertain_p_kill_gives_the_beta_binomial():
    band, kills = kill_band(16, beta(6, 4)), betabinom(16, 6, 4)
    assert (band.mean, band.sigma) == pytest.approx((kills.mean(), kills.std()))
    assert band.coverage == close(kills.cdf(band.high) - kills.cdf(band.low))


@given(st.integers(0, 20), st.integers(1, 10), chances)
def test_region_follows_its_definition(shots, targets, p):
    found = region(shots, targets, p)
    fired = shots - found.shots_remaining
    assert (fired[0], fired[-1]) == (0, shots)
    for sigmas, edge in ((-2, found.low), (0, found.centre), (2, found.high)):
        unclipped = targets - fired * p + sigmas * np.sqrt(fired * p * (1 - p))
        assert edge == pytest.approx(np.clip(unclipped, np.maximum(targets - fired, 0), targets), abs=1e-9)
    fewest, most = found.ends
    inside = [kills for kills in range(shots + 1) if fewest <= max(targets - kills, 0) <= most]
    assert found.coverage == close(binomial(shots, p, inside))
    assert found.finish[shots, targets] == close(binomial(shots, p, range(targets, shots + 1)))


def test_region_ends_as_high_for_p_as_for_its_complement():
    low, high = region(16, 20, 0.25), region(16, 20, 0.75)
    assert low.high[-1] - low.low[-1] == pytest.approx(high.high[-1] - high.low[-1])

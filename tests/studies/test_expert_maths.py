"""Bias and pools, against closed forms, brute force and simulation."""

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.special import expit, logit

from hotwash.errors import HotwashError
from hotwash.studies import expert_pools as pools
from hotwash.studies.expert_bias import corrected, fit_bias
from hotwash.studies.expert_scales import LEVELS, SCALES, Z95, betas
from simulated_experts import answers, coverage


def drawn(scale, count=12):
    return answers(np.random.default_rng(1), scale, count)


@pytest.mark.parametrize("case", ["linear", "log", "changes sign"])
def test_one_scale_is_a_regression_through_the_origin(case):
    low, high, actual, scales = drawn("log" if case == "log" else "linear")
    if case == "changes sign":
        low, high, actual = low - 250, high - 250, actual - 250
    m, s = (low + high) / 2, (high - low) / (2 * Z95)
    z, w = (actual - m) / s, {"linear": m / s, "log": 1 / s, "changes sign": s / s}[case]
    b = w @ z / (w @ w)
    bias = fit_bias(low, high, actual, scales)
    assert bias.shift == pytest.approx({"linear": 1 / (1 + b) - 1, "log": np.expm1(-b), "changes sign": -b}[case])
    assert bias.spread == pytest.approx(np.sqrt(len(z) / ((z - b * w) ** 2).sum()))
    assert bias.footprint.likelihood[20, 20] == 1


def test_mixed_scales_add_their_log_likelihoods():
    parts = [drawn(scale) for scale in SCALES]

    def unlikeliness(bias):
        total = 0
        for low, high, actual, (scale, *_) in parts:
            if scale == "probability":
                odds, size = betas(expit(low), expit(high))
                assert stats.beta.cdf(expit(low), expit(odds) * size, expit(-odds) * size) == pytest.approx(0.05)
                mean, size = expit(odds - np.log1p(bias[0])), size * bias[1] ** 2
                total += stats.beta.logpdf(expit(actual), mean * size, (1 - mean) * size).sum()
            else:
                m = (low + high) / 2
                centre = m / (1 + bias[0]) if scale == "linear" else m - np.log1p(bias[0])
                total += stats.norm.logpdf(actual, centre, (high - low) / (2 * Z95) / bias[1]).sum()
        return -total

    found = fit_bias(*map(np.concatenate, zip(*parts, strict=True)))
    best = optimize.minimize(unlikeliness, [0.2, 0.6], method="Nelder-Mead", tol=1e-6).x
    assert [found.shift, found.spread] == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("scale", SCALES)
def test_intervals_cover(scale):
    assert coverage(scale, 20, 200) == pytest.approx(0.9, abs=0.055)  # 2.6 standard errors


@pytest.mark.parametrize(("scale", "other"), [("linear", -40), ("log", 9), ("probability", logit(0.02))])
def test_a_correction_does_not_see_its_own_actual(scale, other):
    low, high, actual, scales = drawn(scale)
    before, after = (
        corrected(fit_bias(low, high, each, scales), low, high, each, scales)
        for each in (actual, np.append(other, actual[1:]))
    )
    assert after[:, 0] == pytest.approx(before[:, 0])
    assert after[:, 1] != pytest.approx(before[:, 1])


def test_no_bias_without_grounds():
    low, high, _, scales = drawn("log")
    with pytest.raises(HotwashError, match="no scatter"):
        fit_bias(low, high, (low + high) / 2, scales)
    with pytest.raises(HotwashError, match="needs 5 questions"):
        fit_bias(*drawn("log", 4))


def test_a_mixture_has_the_quantiles_of_its_draws():
    experts, weights = np.array([[0, 1, 5], [2, 6, 7], [np.nan] * 3]), np.array([[3.0], [1], [9]])
    rng = np.random.default_rng(0)
    z, (low, middle, high) = rng.normal(size=400_000), experts[rng.choice(2, 400_000, p=[0.75, 0.25])].T
    draws = middle + z * np.where(z < 0, middle - low, high - middle) / Z95
    assert pools.mixture(experts.T[..., None], weights).ravel() == pytest.approx(np.quantile(draws, LEVELS), abs=0.02)


def test_two_experts_far_apart_have_a_median_between_them():
    assert pools.mixture(np.array([[0.0, 100], [1, 101], [2, 102]])[..., None])[1] == pytest.approx(51, abs=0.01)


def test_weights_losses_and_the_aggregate_by_hand():
    assert pools.quantile_loss(np.array([[0.0], [1], [2]]), np.array([3.0])) == pytest.approx(0.15 + 1 + 0.95)
    assert pools.performance_weights(np.array([[9, 1, 3], [1, 4, np.nan]]))[:, 0] == pytest.approx([1 / 4, 1 / 16])
    assert pools.aggregate(np.array([[0.0], [1]]), np.array([[2.0], [9]])).ravel() == pytest.approx([1, 3, 5])

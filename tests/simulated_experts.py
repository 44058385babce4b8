"""Experts with a known bias."""

import numpy as np
from scipy.special import betaincinv, expit, logit

from hotwash.studies.expert_bias import fit_bias
from hotwash.studies.expert_scales import Z95

SHIFT, SPREAD = 0.2, 0.6


def answers(rng, scale, count):
    """Low, high, actual and scales, unbounded. Stated widths differ up to fourfold."""
    width = np.exp(rng.uniform(0, np.log(4), count))
    if scale == "probability":
        mean, size = rng.uniform(0.2, 0.8, count), 400 / width**2
        true = expit(logit(mean) - np.log1p(SHIFT))
        actual = rng.beta(true * size * SPREAD**2, (1 - true) * size * SPREAD**2)
        found = logit([*betaincinv(mean * size, (1 - mean) * size, [[0.05], [0.95]]), actual])
    else:
        middle = rng.uniform(50, 500, count) if scale == "linear" else rng.uniform(0, 6, count)
        sigma = 0.02 * middle * width if scale == "linear" else 0.1 * width
        true = middle / (1 + SHIFT) if scale == "linear" else middle - np.log1p(SHIFT)
        found = [middle - Z95 * sigma, middle + Z95 * sigma, rng.normal(true, sigma / SPREAD)]
    return (*found, np.full(count, scale))


def coverage(scale, count, experts):
    """How often the intervals hold the true shift, and the true spread."""
    rng = np.random.default_rng(count)
    fits = [fit_bias(*answers(rng, scale, count)) for _ in range(experts)]
    ends = np.array([[fit.shift_interval, fit.spread_interval] for fit in fits])
    return ((ends[..., 0] <= [SHIFT, SPREAD]) & (ends[..., 1] >= [SHIFT, SPREAD])).mean(axis=0)

"""Many experts' ranges as one. Quantiles are `unbounded`, by [level, expert, question], and NaN where not given."""

import numpy as np
from scipy.special import ndtr

from hotwash.dice.p_kill import Floats
from hotwash.studies.expert_scales import LEVELS, Z95


def mixture(stated: Floats, weights: Floats | float = 1) -> Floats:
    """The quantiles of a mixture of two-piece normals, by bisection."""
    low, middle, high = stated
    shares = np.where(np.isnan(middle), 0.0, weights)
    shares /= shares.sum(axis=0)
    under, over = np.nanmin(stated, axis=1), np.nanmax(stated, axis=1)
    ends = []
    for side in (-1e-14, 1e-14):  # between experts far apart the mixture is flat: take the middle of the flat
        left, right = under, over
        for _ in range(64):
            guess = (left + right) / 2
            gap = guess[:, None] - middle
            below = np.nansum(shares * ndtr(Z95 * gap / np.where(gap < 0, middle - low, high - middle)), axis=1)
            short = below < LEVELS[:, None] + side
            left, right = np.where(short, guess, left), np.where(short, right, guess)
        ends.append(left)
    return np.asarray(np.mean(ends, axis=0))


def aggregate(low: Floats, high: Floats) -> Floats:
    """One normal, with the mean of the centres and the geometric mean of the widths."""
    centre = np.nanmean(low + high, axis=0) / 2
    half = np.exp(np.nanmean(np.log(np.maximum(high - low, 1e-300)), axis=0)) / 2
    return np.array([centre - half, centre, centre + half])


def quantile_loss(quantiles: Floats, actual: Floats) -> Floats:
    """The pinball loss, added up over the three levels."""
    gap = np.moveaxis(actual - quantiles, 0, -1)
    return np.asarray(np.maximum(LEVELS * gap, (LEVELS - 1) * gap).sum(axis=-1))


def performance_weights(losses: Floats) -> Floats:
    """For each question, an expert's mean loss on the others, to the power −2. With none, the panel's mean loss."""
    others = 1 - np.eye(losses.shape[1])
    totals, counts = np.nan_to_num(losses) @ others, ~np.isnan(losses) @ others
    panel = totals.sum(axis=0) / counts.sum(axis=0)
    return np.where(counts > 0, totals / np.maximum(counts, 1), panel) ** -2.0

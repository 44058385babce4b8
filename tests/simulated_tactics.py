"""Seeded, synthetic trials of two tactics, put to the product's own test."""

import numpy as np

from hotwash.dice.tactics_shuffle import LEVEL, Runs, permutation_test

SHORT, LONG = {"missiles": 4, "targets": 2}, {"missiles": 24, "targets": 12}


def fly(random, shape, rate, missiles=16, targets=6, p_kill=0.6, correlation=0.1):
    """Rolls, tries and kills for each run. Its shots share an intercept rate, and stop at the last kill."""
    size = 1 / correlation - 1
    own = random.beta(rate * size, (1 - rate) * size, (*shape, 1))
    draw = random.random((*shape, missiles))
    arrived, killed = draw < own, draw < own * p_kill
    fired = killed.cumsum(axis=-1) - killed < targets
    return np.array([(each & fired).sum(axis=-1) for each in (arrived, fired, killed)])


def trials(count, a, b, seed=1):
    """`a` and `b` are each (runs, rate, settings for `fly`)."""
    random = np.random.default_rng(seed)
    return [fly(random, (count, runs), rate, **settings) for runs, rate, settings in (a, b)]


def winners(a, b):
    """For each trial: 1 if the first tactic is named, −1 if the second is, else 0."""
    rolls, tries, _ = np.concatenate([a, b], axis=-1)
    first = np.arange(rolls.shape[1]) < a.shape[-1]
    tests = (permutation_test(Runs(*run, first, np.zeros(len(first), int))) for run in zip(rolls, tries, strict=True))
    return np.array([test.lead * (test.p <= LEVEL) for test in tests])


def killed_a_fifth_more(a, b):
    """For each trial: whether either tactic had at least 20% more kills a run than the other."""
    low, high = np.sort([a[2].sum(axis=-1) * b.shape[-1], b[2].sum(axis=-1) * a.shape[-1]], axis=0)
    return (5 * high >= 6 * low) & (high > 0)

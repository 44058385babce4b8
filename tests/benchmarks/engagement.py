"""`engagement` against a million vectorised draws, volley by volley: 24 missiles, 8 targets, salvo 2."""

import numpy as np

import hotwash
from benchmarks.measure import faster, median_seconds

MISSILES, TARGETS, P_KILL, SALVO, DRAWS = 24, 8, 0.6, 2, 10**6


def simulated():
    """Only the draws still fighting take part in a volley, and a target's whole salvo is one roll."""
    random, counts = np.random.default_rng(0), np.zeros(TARGETS + 1)
    alive, left = np.full(DRAWS, TARGETS), np.full(DRAWS, MISSILES)
    survives = (1 - P_KILL) ** np.arange(SALVO + 2)
    while len(alive):
        fired = np.minimum(alive * SALVO, left)
        each, extra = np.divmod(fired, alive)
        alive = random.binomial(alive - extra, survives[each]) + random.binomial(extra, survives[each + 1])
        left = left - fired
        going = (alive > 0) & (left > 0)
        counts += np.bincount(alive[~going], minlength=TARGETS + 1)
        alive, left = alive[going], left[going]
    return counts / DRAWS


def exact():
    return hotwash.engagement(MISSILES, TARGETS, P_KILL, salvo=SALVO).leakers


def rows(options):
    np.testing.assert_allclose(exact(), simulated(), atol=0.002)
    ours, theirs = median_seconds(options.repeats, exact, simulated)
    yield faster("`engagement`, 24 missiles against 8, salvo 2", ours, "10⁶ vectorised draws", theirs, 50)

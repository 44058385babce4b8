"""How well a network predicts runs that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from hotwash.studies.drivers.network import Estimate
from hotwash.studies.drivers.tables import Array, Runs, chances, with_prior

FOLDS = 5


@dataclass(frozen=True)
class Check:
    variable: str
    accuracy: float
    base_rate: float
    """The accuracy of always guessing the commonest state."""
    log_score: float
    """The mean natural log of the chance given to what happened."""
    base_log_score: float
    gain: Estimate
    """Of accuracy over the base rate."""
    log_gain: Estimate

    @property
    def beats_guessing(self) -> bool:
        return self.gain.low > 0


def folds(runs: int) -> NDArray[np.int64]:
    """Each run's fold. They are shuffled, since a batch is often sorted by option."""
    return np.random.RandomState(0).permutation(runs) % FOLDS


def scored(parents: Sequence[Sequence[int]], taught: Runs, tested: Runs) -> Array:
    """Predict each variable from all the others. Gives a row of sums for each, to be added over the folds."""
    families = [[*each, variable] for variable, each in enumerate(parents)]
    logs = [np.log(chances(with_prior(taught.counts(family)))) for family in families]
    weights = np.ones(tested.states.shape[1]) if tested.weights is None else tested.weights
    sums = []
    for variable, truth in enumerate(tested.states):
        odds = np.zeros((len(truth), tested.sizes[variable]))
        for family, table in zip(families, logs, strict=True):
            if variable in family:
                others = tuple(tested.states[each] for each in family if each != variable)
                odds += np.moveaxis(table, family.index(variable), -1)[others]
        odds -= odds.max(axis=1, keepdims=True)
        base = np.log(chances(with_prior(taught.counts([variable]))))
        hits = 1.0 * (odds.argmax(axis=1) == truth), 1.0 * (base.argmax() == truth)
        scores = odds[np.arange(len(truth)), truth] - np.log(np.exp(odds).sum(axis=1)), base[truth]
        sums.append([[each @ weights for each in (a, b, (a - b) ** 2)] for a, b in (hits, scores)])
    return np.array(sums)


def checked(variable: str, sums: Array, runs: int) -> Check:
    """The intervals are of the paired differences, run by run."""

    def gain(ours: float, base: float, square: float) -> Estimate:
        mean = round(ours - base, 12)
        half = 1.96 * sqrt(max(square - mean**2, 0) / runs)
        return Estimate(mean, mean - half, mean + half)

    hits, scores = (sums / runs).tolist()
    return Check(variable, hits[0], hits[1], scores[0], scores[1], gain(*hits), gain(*scores))

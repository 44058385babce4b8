"""Options ranked by a weighted sum of what follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from hotwash.studies.drivers.network import Estimate, estimate
from hotwash.studies.drivers.tables import Array

_DUST = 1e-9


class Expected(NamedTuple):
    """One variable's expected value under each option."""

    values: Array
    draws: Array
    """A row for each option, and a column for each bootstrap draw."""
    observed: Array
    """The plain average of each option's runs, with no network and no bins."""
    observed_draws: Array


@dataclass(frozen=True)
class Option:
    name: str
    utility: Estimate
    """The network's. Like every interval here, its own also spans that of the plain average, since a network that
    lacks an arc is sure of a wrong answer."""
    behind: Estimate
    """How far below the first it is."""
    observed: float
    """The average utility of its own runs."""
    expected: Mapping[str, Estimate]
    """Each weighed variable's value."""


class Switch(NamedTuple):
    weight: float
    winner: str


@dataclass(frozen=True)
class Ranking:
    options: tuple[Option, ...]
    """Best first."""
    close: tuple[str, ...]
    """Those too close to the first to call: the gap's interval reaches 0."""
    ahead_in_runs: str | None
    """The option whose own runs clearly average more than the first's. The network has then missed something."""
    weights: Mapping[str, float]
    switches: Mapping[str, tuple[Switch | None, Switch | None]]
    """For each weight, the nearest values below and above it at which another option comes first."""


def _spanning(value: float, draws: Array, observed: float, observed_draws: Array) -> Estimate:
    network, plain = estimate(value, draws), estimate(observed, observed_draws)
    return Estimate(network.value, min(network.low, plain.low), max(network.high, plain.high))


def ranked(names: Sequence[str], expected: Mapping[str, Expected], weights: Mapping[str, float]) -> Ranking:
    total = Expected(
        *(np.sum([weight * expected[name][part] for name, weight in weights.items()], axis=0) for part in range(4))
    )
    dust = _DUST * sum(abs(weight) * np.abs(expected[name].values).max() for name, weight in weights.items())
    order = np.argsort(-total.values, kind="stable").tolist()
    best = order[0]
    behind = Expected(*(part[best] - part for part in total))

    def of(parts: Expected, option: int) -> Estimate:
        return _spanning(*(part[option] for part in parts))

    options = [
        Option(
            names[at],
            of(total, at),
            of(behind, at),
            float(total.observed[at]),
            {name: of(each, at) for name, each in expected.items()},
        )
        for at in order
    ]
    close = tuple(each.name for each in options[1:] if each.behind.low <= dust)
    top = int(total.observed.argmax())
    clearly = NormalDist().inv_cdf(1 - 0.005 / comb(len(names), 2))  # 1% over all pairs, since the top one is picked
    ahead = names[top] if -behind.observed[top] > clearly * behind.observed_draws[top].std() + dust else None

    def switches(name: str) -> tuple[Switch | None, Switch | None]:
        own, gaps = expected[name].values, behind.values
        slopes, least = own[best] - own, _DUST * np.abs(own).max()

        def at(other: int) -> Switch:
            weight = float(weights[name] - gaps[other] / slopes[other])
            return Switch(weight if abs(weight) > _DUST * abs(weights[name]) else 0, names[other])

        below = max((at(other) for other in order if slopes[other] > least), default=None)
        return below, min((at(other) for other in order if slopes[other] < -least), default=None)

    return Ranking(tuple(options), close, ahead, dict(weights), {name: switches(name) for name in weights})

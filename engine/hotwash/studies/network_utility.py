"""Options ranked by a weighted sum of what follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hotwash.studies.network import Estimate, estimate
from hotwash.studies.network_tables import Array

_DUST = 1e-9


class Expected(NamedTuple):
    """One variable's expected value under each option."""

    values: Array
    draws: Array
    """A row for each option, and a column for each bootstrap draw."""
    observed: Array
    """The plain average of each option's runs, with no network and no bins."""


@dataclass(frozen=True)
class Option:
    name: str
    utility: Estimate
    behind: Estimate
    """How far below the first it is."""
    observed: float
    """The average utility of its own runs."""


class Switch(NamedTuple):
    weight: float
    winner: str


@dataclass(frozen=True)
class Ranking:
    options: tuple[Option, ...]
    """Best first."""
    close: tuple[str, ...]
    """Those too close to the first to call: the gap's interval reaches 0, or their own runs average higher."""
    weights: Mapping[str, float]
    switches: Mapping[str, tuple[Switch | None, Switch | None]]
    """For each weight, the nearest values below and above it at which another option comes first."""


def ranked(names: Sequence[str], expected: Mapping[str, Expected], weights: Mapping[str, float]) -> Ranking:
    values, draws, observed = (
        np.sum([weight * expected[name][part] for name, weight in weights.items()], axis=0) for part in range(3)
    )
    dust = _DUST * sum(abs(weight) * np.abs(expected[name].values).max() for name, weight in weights.items())
    order = np.argsort(-values, kind="stable").tolist()
    best, gaps = order[0], values[order[0]] - values
    options = [
        Option(
            names[at], estimate(values[at], draws[at]), estimate(gaps[at], draws[best] - draws[at]), float(observed[at])
        )
        for at in order
    ]
    close = [each.name for each in options[1:] if each.behind.low <= dust or each.observed > options[0].observed]

    def switches(name: str) -> tuple[Switch | None, Switch | None]:
        own = expected[name].values
        slopes, least = own[best] - own, _DUST * np.abs(own).max()

        def at(other: int) -> Switch:
            weight = float(weights[name] - gaps[other] / slopes[other])
            return Switch(weight if abs(weight) > _DUST * abs(weights[name]) else 0, names[other])

        below = max((at(other) for other in order if slopes[other] > least), default=None)
        return below, min((at(other) for other in order if slopes[other] < -least), default=None)

    return Ranking(tuple(options), tuple(close), dict(weights), {name: switches(name) for name in weights})

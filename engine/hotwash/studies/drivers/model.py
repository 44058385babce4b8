"""What drives the outcome of a batch of simulation runs: a network learned from them, and its answers.

The method is that of Shahzad, Mascaro, Cao and Korb, "Bayesian Network meta-models from combat simulation for Defence
decision analysis".
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hotwash.errors import HotwashError
from hotwash.studies.drivers import bins
from hotwash.studies.drivers.bins import Column, Variable
from hotwash.studies.drivers.check import FOLDS, Check, checked, folds, scored
from hotwash.studies.drivers.files import exported
from hotwash.studies.drivers.network import DRAWS, Belief, Estimate, Network, estimate
from hotwash.studies.drivers.structure import ruled_out, search
from hotwash.studies.drivers.tables import Array, Runs, information
from hotwash.studies.drivers.utility import Expected, Ranking, ranked

Progress = Callable[[float, str], None]
"""Told the share of the steps that are done, and what the next one is."""
_GROUPS = 500


@dataclass(frozen=True)
class Plan:
    """What to learn. Its names are those of the columns."""

    outcome: str
    option: str | None = None
    learner: str = "pc"
    tiers: Sequence[Sequence[str]] = ()
    bins: Mapping[str, tuple[float, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class WhatIf:
    """The chance of each state of one variable."""

    before: dict[str, Estimate]
    seeing: dict[str, Estimate] | None
    """None if the evidence never happens by itself."""
    doing: dict[str, Estimate]
    guessed: float
    """The share of `doing` that rests on combinations that no run had."""
    doubts: list[tuple[str, str]]
    """The arcs of unknown direction that `doing` depends on."""
    counted: dict[str, int]
    """The runs that show the evidence, by state: `seeing` with no network."""


@dataclass(frozen=True, eq=False)
class Drivers:
    plan: Plan
    runs: int
    variables: Mapping[str, Variable]
    left_out: Mapping[str, str]
    """The other columns, and why."""
    network: Network
    validation: Mapping[str, Check]
    influence: Mapping[str, float]
    """Each other variable's mutual information with the outcome, in bits, greatest first."""
    entropy: float
    """Of the outcome, in bits: the most that an influence can be."""
    _binned: Runs = field(repr=False)
    _means: Mapping[str, Array] = field(repr=False)
    """For each variable that can be weighed, as `_averager` gives them."""
    _outcomes: Sequence[Array] = field(repr=False)
    """The same for the share of runs in each state of the outcome."""
    _beliefs: dict[tuple[str, str | None], list[Belief]] = field(default_factory=dict, repr=False)

    @cached_property
    def names(self) -> list[str]:
        return list(self.variables)

    @property
    def arcs(self) -> list[tuple[str, str]]:
        return self._named(self.network.arcs)

    @property
    def unknown_direction(self) -> list[tuple[str, str]]:
        return self._named(sorted(self.network.unknown))

    def _named(self, arcs: Sequence[tuple[int, int]]) -> list[tuple[str, str]]:
        return [(self.names[a], self.names[b]) for a, b in arcs]

    def place(self, name: str) -> int:
        if name in self.left_out:
            raise HotwashError(f'"{name}" is not in the network: {self.left_out[name]}')
        if name not in self.variables:
            raise HotwashError(f'The network has no variable "{name}". It has: {", ".join(self.names)}')
        return self.names.index(name)

    def state(self, name: str, state: object) -> int:
        """The place of a state, whatever its case."""
        states = self.variables[self.names[self.place(name)]].states
        *known, wanted = (each.strip().casefold().replace("−", "-") for each in (*states, str(state)))
        if wanted not in known:
            raise HotwashError(f'{name} has no state "{state}". It has: {", ".join(states)}')
        return known.index(wanted)

    def spelling(self, name: str, state: object) -> str:
        """A state as the network has it."""
        at = self.state(name, state)
        return self.variables[name].states[at]

    def what_if(self, given: Mapping[str, object], target: str | None = None) -> WhatIf:
        """What follows for `target`, by default the outcome, from seeing the states `given`, and from causing them."""
        target = target or self.plan.outcome
        at, evidence = self.place(target), {self.place(name): self.state(name, state) for name, state in given.items()}
        if at in evidence:
            raise HotwashError(f"{target} is what is asked about, so it cannot also be given")

        def by_state(belief: Belief) -> dict[str, Estimate]:
            return dict(zip(self.variables[target].states, map(estimate, belief.chances, belief.draws), strict=True))

        seen, done = self.network.belief(at, evidence), self.network.belief(at, evidence, doing=True)
        return WhatIf(
            by_state(self._under(target, None)[0]),
            by_state(seen) if seen.support else None,
            by_state(done),
            round(1 - done.support, 9),
            self._named(self.network.doubts(at, evidence)),
            dict(zip(self.variables[target].states, self._binned.among(evidence, at), strict=True)),
        )

    def _under(self, name: str, option: str | None) -> list[Belief]:
        """A variable's chances under each option, or with none, overall."""
        key = name, option
        if key not in self._beliefs:
            cases = [{self.place(option): at} for at in range(len(self.variables[option].states))] if option else [{}]
            self._beliefs[key] = [self.network.belief(self.place(name), case, doing=True) for case in cases]
        return self._beliefs[key]

    def rank(self, weights: Mapping[str, float], *, goal: str | None = None, middles: bool = False) -> Ranking:
        """Rank the options by the expected sum of each variable's value times its weight.

        A bin's value is the mean of its runs, or with `middles` its mid-point. Yes is 1 and no is 0. With `goal`,
        the outcome is worth 1 in that state and 0 in the others.
        """
        if not self.plan.option:
            raise HotwashError("No column is the option, so there is nothing to rank")
        if not any(weights.values()) or not all(map(isfinite, weights.values())):
            raise HotwashError("Give a weight to what matters: above 0 for a gain, and below 0 for a loss")
        expected = {name: self._expected(name, self.plan.option, goal, middles) for name in weights}
        return ranked(self.variables[self.plan.option].states, expected, weights)

    def _expected(self, name: str, option: str, goal: str | None, middles: bool) -> Expected:
        variable = self.variables[self.names[self.place(name)]]
        worth = variable.middles if middles else variable.means
        observed = self._means.get(name)
        if goal is not None and name == self.plan.outcome:
            state = self.state(name, goal)
            worth, observed = np.eye(len(variable.states))[state], self._outcomes[state]
        if worth is None or observed is None or name == option:
            why = "is the option" if name == option else "is not a number, or yes or no, in every run"
            raise HotwashError(f"{name} cannot be weighed: it {why}")
        beliefs = self._under(name, option)
        return Expected(
            np.array([worth @ each.chances for each in beliefs]),
            np.array([worth @ each.draws for each in beliefs]),
            observed[:, 0],
            observed[:, 1:],
        )

    def export(self, form: str) -> str:
        """The network as the text of a `bif` or an `xdsl` file."""
        return exported(self.network, list(self.variables.values()), form)


def learn(columns: Sequence[Column], plan: Plan, left_out: Mapping[str, str], progress: Progress) -> Drivers:
    names, count = [column.name for column in columns], len(columns[0].codes)
    root = names.index(plan.option) if plan.option else None
    outcome = names.index(plan.outcome)
    banned = ruled_out(len(names), [list(map(names.index, tier)) for tier in plan.tiers], root, outcome)

    def binned(among: NDArray[np.bool_] | slice) -> tuple[list[tuple[float, ...] | None], Runs]:
        edges = [
            None if each.texts else plan.bins.get(each.name) or bins.automatic_edges(each, among) for each in columns
        ]
        states, sizes = zip(*map(bins.coded, columns, edges), strict=True)
        return edges, Runs(np.array(states), sizes)

    def fitted(runs: Runs) -> Network:
        arcs, unknown = search(runs, plan.learner, banned)
        parents = tuple(tuple(sorted(a for a, b in arcs if b == child)) for child in range(len(names)))
        counts = tuple(runs.merged.counts([*each, child]) for child, each in enumerate(parents))
        return Network(parents, counts, frozenset(unknown))

    progress(1 / (FOLDS + 2), "Learning the network")
    edges, runs = binned(slice(None))
    network, fold_of, sums = fitted(runs), folds(count), []
    for fold in range(FOLDS):
        progress((fold + 2) / (FOLDS + 2), f"Checking it on fold {fold + 1} of {FOLDS}")
        _, rebinned = binned(fold_of != fold)
        taught, tested = (Runs(rebinned.states[:, part], rebinned.sizes) for part in (fold_of != fold, fold_of == fold))
        sums.append(scored(fitted(taught).parents, taught.merged, tested.merged))
    bits = {name: information(runs.merged.counts([at, outcome])) for at, name in enumerate(names)}
    entropy = bits.pop(plan.outcome)
    means, outcomes = {}, []
    if root is not None:
        average = _averager(runs.states[root], runs.sizes[root])
        means = {each.name: average(each.numbers[each.codes]) for each in columns if each.numbers is not None}
        outcomes = [average(runs.states[outcome] == state) for state in range(runs.sizes[outcome])]
    return Drivers(
        plan,
        count,
        {each.name: bins.described(each, own) for each, own in zip(columns, edges, strict=True)},
        left_out,
        network,
        {name: checked(name, each, count) for name, each in zip(names, np.sum(sums, axis=0), strict=True)},
        dict(sorted(bits.items(), key=lambda item: -item[1])),
        entropy,
        runs.merged,
        means,
        outcomes,
    )


def _averager(option_of: NDArray[np.uint8], options: int) -> Callable[[ArrayLike], Array]:
    """Given a value for each run, it gives a row for each option: the mean, and then its Bayesian bootstrap draws.
    Runs are drawn in random groups, the same for every variable, so that a sum of rows has the right spread."""
    dice = np.random.RandomState(0)
    cells = option_of.astype(int) * _GROUPS + dice.permutation(len(option_of)) % _GROUPS
    weights = np.column_stack([np.ones(_GROUPS), dice.exponential(size=(_GROUPS, DRAWS))])

    def sums(values: ArrayLike | None) -> Array:
        return np.asarray(np.bincount(cells, values, options * _GROUPS).reshape(options, _GROUPS) @ weights)

    runs = sums(None)
    return lambda values: sums(values) / runs

"""A Bayesian network, and what it says when something is seen or done."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple

import numpy as np

from hotwash.errors import HotwashError
from hotwash.studies.drivers.tables import Array, chances, with_prior

DRAWS = 400
_MOST_JOINT = 2_000_000
"""Cells held at once, in one step of one query."""


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


def estimate(value: float, draws: Array) -> Estimate:
    low, high = np.sort(draws)[[DRAWS // 40, -1 - DRAWS // 40]].tolist()
    return Estimate(float(value), min(low, float(value)), max(high, float(value)))


class Belief(NamedTuple):
    chances: Array
    """Of each state."""
    draws: Array
    """The same for each bootstrap draw, as a column."""
    support: float
    """The evidence's chance by the bare counts. 0 if it never happens. Where variables are only set, the share
    of the answer that comes from combinations that some run had."""


@dataclass(frozen=True, eq=False)
class Network:
    """Variables and states are numbered."""

    parents: tuple[tuple[int, ...], ...]
    counts: tuple[Array, ...]
    """For each variable, the runs by its parents' states and then its own."""
    unknown: frozenset[tuple[int, int]] = frozenset()
    """Arcs that could as well point the other way."""
    _stacks: dict[int, Array] = field(default_factory=dict, repr=False)

    @property
    def arcs(self) -> list[tuple[int, int]]:
        return [(parent, child) for child, parents in enumerate(self.parents) for parent in parents]

    def table(self, variable: int) -> Array:
        return chances(with_prior(self.counts[variable]))

    def _stack(self, variable: int) -> Array:
        """Along a last axis: the table, the bare counts' table, and the Bayesian bootstrap's tables."""
        if variable not in self._stacks:
            dice, counts = np.random.default_rng(variable), with_prior(self.counts[variable])
            shape = (DRAWS, *counts.shape)
            logs = np.log(dice.gamma(counts + 1, size=shape)) - dice.exponential(size=shape) / counts  # no underflow
            drawn = chances(np.exp(logs - logs.max(axis=-1, keepdims=True)))
            tables = np.concatenate([[self.table(variable), chances(self.counts[variable])], drawn])
            self._stacks[variable] = np.moveaxis(tables, 0, -1).copy()
        return self._stacks[variable]

    def ancestors(self, variables: Collection[int], cut: Collection[int] = ()) -> set[int]:
        """With the variables themselves, and not looking past those `cut` from their parents."""
        found, new = set[int](), set(variables)
        while new:
            found |= new
            new = {parent for each in new if each not in cut for parent in self.parents[each]} - found
        return found

    def belief(self, target: int, given: Mapping[int, int], *, doing: bool = False) -> Belief:
        """The target's chances once other variables are seen in these states, or with `doing` put in them."""
        cut = given if doing else ()
        factors = []
        for variable in sorted(self.ancestors([target, *given], cut) - set(cut)):
            family = (*self.parents[variable], variable)
            table = self._stack(variable)[tuple(given.get(each, slice(None)) for each in family)]
            factors.append(([each for each in family if each not in given], table))
        joint = _summed_out(factors, target)
        totals = joint.sum(axis=0)
        drawn = np.where(totals > 0, joint / np.where(totals > 0, totals, 1), 1 / len(joint))
        return Belief(drawn[:, 0], drawn[:, 2:], float(totals[1]))

    def doubts(self, target: int, done: Collection[int]) -> list[tuple[int, int]]:
        """The arcs of unknown direction that the effect of setting `done` depends on: those that start a path
        which could lead to the target (Perković 2020, "Identifying causal effects in maximally oriented PDAGs")."""
        steps = {*self.arcs, *((b, a) for a, b in self.unknown)}
        leads, new = set[int](), {target}
        while new:
            leads |= new
            new = {a for a, b in steps if b in new and a not in done} - leads
        return [arc for arc in sorted(self.unknown) if set(arc) & set(done) and set(arc) & leads]


def _summed_out(factors: Sequence[tuple[list[int], Array]], kept: int) -> Array:
    """Variable elimination, smallest step first. Every table has the draws as one more axis, so that one pass
    gives the answer and its interval."""
    sizes = {each: size for names, table in factors for each, size in zip(names, table.shape, strict=False)}
    joined = {each: {other for names, _ in factors if each in names for other in names} for each in sizes}
    order, widest = [], 1
    while len(joined) > 1:
        cells, variable = min((prod(map(sizes.__getitem__, joined[each])), each) for each in joined if each != kept)
        order.append(variable)
        widest, others = max(widest, cells), joined.pop(variable) - {variable}
        joined |= {each: (joined[each] | others) - {variable} for each in others}
    if widest > _MOST_JOINT:
        raise HotwashError("The network is too tangled to answer this. Use fewer bins, or leave columns out")

    def eliminate(draws: slice) -> Array:
        left = [(names, table[..., draws]) for names, table in factors]
        for variable in order:
            used = [factor for factor in left if variable in factor[0]]
            left = [*(factor for factor in left if variable not in factor[0]), _product(used, variable)]
        return _product(left, None)[1]

    step = _MOST_JOINT // widest
    return np.concatenate([eliminate(slice(start, start + step)) for start in range(0, DRAWS + 2, step)], axis=-1)


def _product(factors: Sequence[tuple[list[int], Array]], summed: int | None) -> tuple[list[int], Array]:
    *first, last = sorted(factors, key=lambda factor: factor[1].size)
    names, table = list[int](), np.ones(last[1].shape[-1])
    for factor in [*first, last]:
        both = sorted({*names, *factor[0]} - {summed if factor is last else -1})
        operands: list[Any] = [table, [*names, ...], factor[1], [*factor[0], ...], [*both, ...]]
        names, table = both, np.einsum(*operands)
    return names, table

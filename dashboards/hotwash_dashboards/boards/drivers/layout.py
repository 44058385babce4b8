"""Where a network's nodes go: in columns from causes to effects, with lanes kept clear for long arcs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from math import ceil
from random import Random
from statistics import fmean

Arc = tuple[int, int]
Place = int | tuple[Arc, int]
"""A node, or an arc's lane through a column."""

_MOST_COLUMNS = 7
_LANE = 0.12
"""Of the height that a node is given."""


@dataclass(frozen=True)
class Layout:
    columns: list[list[Place]]
    heights: dict[Place, float]
    """From 0 at the top to 1."""
    routes: dict[Arc, list[Place]]
    room: float
    """The height that each node has to itself."""


def _columns(count: int, arcs: Sequence[Arc]) -> list[list[int]]:
    """Deep networks share columns, and wide ones spill over, so that names stay readable."""
    parents = {node: [a for a, b in arcs if b == node] for node in range(count)}
    order, depth = list(TopologicalSorter(parents).static_order()), dict[int, int]()
    for node in order:
        depth[node] = max((depth[parent] + 1 for parent in parents[node]), default=0)
    for node in reversed(order):  # move up to its effects, where that shortens more arcs than it stretches
        if len(after := [depth[b] for a, b in arcs if a == node]) > len(parents[node]):
            depth[node] = min(after) - 1
    layers = [[node for node in order if depth[node] == level] for level in sorted(set(depth.values()))]
    most = max(ceil(count / _MOST_COLUMNS) + 1, 5)
    columns: list[list[int]] = []
    for layer in layers:
        size = ceil(len(layer) / ceil(len(layer) / most))
        columns += [layer[at : at + size] for at in range(0, len(layer), size)]
    while len(columns) > _MOST_COLUMNS:
        at = min(range(len(columns) - 1), key=lambda at: len(columns[at]) + len(columns[at + 1]))
        columns[at : at + 2] = [columns[at] + columns[at + 1]]
    if max(map(len, columns)) > most + 1:
        nodes, size = [node for column in columns for node in column], ceil(count / _MOST_COLUMNS)
        return [nodes[at : at + size] for at in range(0, count, size)]
    return columns


def _size(place: Place) -> float:
    return 1 if isinstance(place, int) else _LANE


def _spread(columns: Sequence[Sequence[Place]]) -> dict[Place, float]:
    heights = {}
    for column in columns:
        total, top = sum(map(_size, column)), 0.0
        for place in column:
            heights[place], top = (top + _size(place) / 2) / total, top + _size(place)
    return heights


def laid_out(count: int, arcs: Sequence[Arc]) -> Layout:
    """Sugiyama's method: each column is sorted by where its neighbours are, and the fewest crossings win."""
    columns: list[list[Place]] = [list(column) for column in _columns(count, arcs)]
    across = {node: at for at, column in enumerate(columns) for node in column}
    routes: dict[Arc, list[Place]] = {}
    for a, b in arcs:
        routes[a, b] = [a, *(((a, b), at) for at in range(across[a] + 1, across[b])), b]
        for at, lane in enumerate(routes[a, b][1:-1], start=across[a] + 1):
            columns[at].append(lane)
            across[lane] = at
    steps = [step for route in routes.values() for step in pairwise(route)]
    gaps = [[(a, b) for a, b in steps if across[a] == at != across[b]] for at in range(len(columns))]
    near = {place: [a if b == place else b for a, b in steps if place in (a, b)] for place in across}

    def untidiness(order: list[list[Place]]) -> float:
        y = _spread(order)
        crossings = sum((y[a] - y[c]) * (y[b] - y[d]) < 0 for gap in gaps for (a, b), (c, d) in combinations(gap, 2))
        return crossings + sum(abs(y[a] - y[b]) for a, b in steps) / 2

    def tried(seed: int) -> list[list[Place]]:
        dice = Random(seed)
        order = [dice.sample(column, len(column)) for column in columns]
        y = _spread(order)
        for sweep in range(6):
            for column in order[:: -1 if sweep % 2 else 1]:
                pull = {place: fmean([y[other] for other in near[place]] or [1]) for place in column}
                column.sort(key=pull.__getitem__)
                y |= _spread([column])
        return order

    best = min(map(tried, range(max(1500 // (len(steps) + 20), 2))), key=untidiness)
    room = 1 / max(sum(map(_size, column)) for column in best)
    return Layout(best, _straightened(best, near, room), routes, room)


def _straightened(
    columns: Sequence[Sequence[Place]], near: Mapping[Place, list[Place]], room: float
) -> dict[Place, float]:
    """Draw each lane towards its neighbours, as far as those above and below it allow."""
    y = _spread(columns)
    for column in [*columns] * 20:
        for at, place in enumerate(column):
            if not isinstance(place, int):
                top = y[column[at - 1]] + _size(column[at - 1]) * room / 2 if at else 0
                bottom = y[column[at + 1]] - _size(column[at + 1]) * room / 2 if at + 1 < len(column) else 1
                wanted = fmean(y[other] for other in near[place])
                y[place] = min(max(wanted, top + _LANE * room / 2), bottom - _LANE * room / 2)
    return y

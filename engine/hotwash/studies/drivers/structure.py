"""Which variables are joined, and which way. pyAgrum, which may not be installed, does the search."""

from collections.abc import Collection, Sequence
from importlib.util import find_spec
from itertools import product
from math import log, prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hotwash.errors import HotwashError
from hotwash.studies.drivers.tables import MOST_CELLS, Runs, information

ALPHA = 0.01
_MOST_HELD = 4
"""The most variables that one of PC's tests holds fixed."""
Arc = tuple[int, int]


def need_pyagrum() -> None:
    if not find_spec("pyagrum"):
        raise HotwashError('Drivers needs the studies extra. In Hotwash\'s folder, run: pip install ".[studies]"')


def ruled_out(count: int, tiers: Sequence[Sequence[int]], root: int | None, outcome: int) -> set[Arc]:
    """Arcs back to an earlier tier, or into the root. A variable in no tier is free, but the outcome is then last."""
    back = {arc for at, tier in enumerate(tiers) for earlier in tiers[:at] for arc in product(tier, earlier)}
    if not any(outcome in tier for tier in tiers):
        back |= {(outcome, other) for other in range(count) if other != outcome}
    if root is None:
        return back
    return {arc for arc in back if root not in arc} | {(other, root) for other in range(count) if other != root}


def search(runs: Runs, method: str, banned: set[Arc]) -> tuple[set[Arc], set[Arc]]:
    """The arcs, and those of them that could as well point the other way."""
    import pyagrum

    pyagrum.setNumberOfThreads(1)  # its threads spin while they wait, which is many times slower on a busy machine
    runs, count = runs.merged, len(runs.sizes)
    learner = _learner(runs)
    for arc in banned:
        learner.addForbiddenArc(*arc)
    arcs: set[Arc] = set()
    doubted: set[Arc] = set()
    if method == "pc" or len(banned) < count * (count - 1) // 2:
        learner.usePC().useG2Test().setPCAlpha(ALPHA).setPCMaxCondSetSize(_MOST_HELD)
        pattern = learner.learnPDAG()
        arcs = set(pyagrum.MeekRules().propagateToDAG(pattern).arcs())
        doubted = {arc for arc in arcs if pattern.existsEdge(*arc)} if method == "pc" else set()
    order = _order(count, arcs, banned)
    if method == "pc":
        arcs = {(a, b) if order.index(a) < order.index(b) else (b, a) for a, b in arcs}
        arcs = _retested(runs, _restored(runs, arcs, order, banned))
    else:
        arcs = set(learner.useK2(order).useScoreBDeu().learnDAG().arcs())
    unknown = _reversible(count, arcs, banned)
    return arcs, unknown | {(a, b) for a, b in arcs & doubted if (b, a) not in banned}


def _learner(runs: Runs) -> Any:
    """It reads only files. This one holds a letter for each state, and no name or number of the user's."""
    import pyagrum

    template = pyagrum.BayesNet()
    for at, size in enumerate(runs.sizes):
        template.add(pyagrum.LabelizedVariable(f"v{at}", "", [chr(ord("a") + each) for each in range(max(size, 2))]))
    text = np.full((runs.states.shape[1], 2 * len(runs.sizes)), ord(","), np.uint8)
    text[:, ::2], text[:, -1] = runs.states.T + ord("a"), ord("\n")
    with TemporaryDirectory(prefix="hotwash-") as folder:
        path = Path(folder, "states.csv")
        path.write_bytes(",".join(f"v{at}" for at in range(len(runs.sizes))).encode() + b"\n" + text.tobytes())
        learner = pyagrum.BNLearner(str(path), template)
    for row, weight in enumerate([] if runs.weights is None else runs.weights.tolist()):
        learner.setRecordWeight(row, weight)
    return learner


def _order(count: int, arcs: Collection[Arc], banned: set[Arc]) -> list[int]:
    """An order that keeps to the tiers, and as far as it can to the arcs."""
    order, left = [], list(range(count))
    while left:
        free = [each for each in left if not any((each, other) in banned for other in left)]
        order.append(min(free, key=lambda each: sum((other, each) in arcs for other in left)))
        left.remove(order[-1])
    return order


def _p_value(runs: Runs, a: int, b: int, held: set[int], untestable: float) -> float:
    """Of the G² test that two variables are independent once others are held."""
    from scipy.special import chdtrc

    variables = [*sorted(held), a, b]
    if prod(runs.sizes[each] for each in variables) > MOST_CELLS:
        return untestable
    counts = runs.counts(variables)
    rows, columns = (np.maximum(counts.any(axis=axis).sum(axis=-1) - 1, 0) for axis in (-1, -2))
    freedom = np.sum(rows * columns)
    return float(chdtrc(freedom, 2 * log(2) * counts.sum() * information(counts))) if freedom else untestable


def _restored(runs: Runs, arcs: set[Arc], order: list[int], banned: set[Arc]) -> set[Arc]:
    """Where one column follows from another, each hides the other's effects, and PC drops the arcs of both. So a
    variable that plainly depends on an earlier one, alone and with its causes held, gets it as a cause."""
    kept, plainly = set(arcs), ALPHA / len(order) ** 2
    for at, effect in enumerate(order):
        linked = [a for a in order[:at] if (a, effect) not in banned and _p_value(runs, a, effect, set(), 1) < plainly]
        while len(causes := {a for a, b in kept if b == effect}) < _MOST_HELD:
            tests = {each: _p_value(runs, each, effect, causes, 1) for each in linked if each not in causes}
            if min(tests.values(), default=1) > plainly:
                break
            kept.add((min(tests, key=tests.__getitem__), effect))
    return kept


def _retested(runs: Runs, arcs: set[Arc]) -> set[Arc]:
    """pyAgrum takes a degree of freedom off for every empty cell, so its G² keeps false arcs where some states
    rule others out. Here each is tested again, with the freedom counted stratum by stratum."""
    kept = set(arcs)
    for a, b in sorted(arcs):
        around = [{other for arc in kept if end in arc for other in arc} - {a, b} for end in (a, b)]
        causes = {tail for tail, head in kept if head == b} - {a}
        helds = [causes, *(each for each in around if len(each) <= _MOST_HELD)]
        if any(_p_value(runs, a, b, held, 0) > ALPHA for held in helds):
            kept.remove((a, b))
    return kept


def _reversible(count: int, arcs: set[Arc], banned: set[Arc]) -> set[Arc]:
    """Arcs that neither the tiers, nor two unjoined causes of one effect, nor Meek's rules give a direction."""
    import pyagrum

    pattern = pyagrum.MixedGraph()
    pattern.addNodes(count)
    for a, b in arcs:
        collides = any(head == b and c != a and not {(a, c), (c, a)} & arcs for c, head in arcs)
        (pattern.addArc if collides or (b, a) in banned else pattern.addEdge)(a, b)
    settled = pyagrum.MeekRules().propagate(pattern)
    return {arc for arc in arcs if not settled.existsArc(*arc)}

"""Cases by class: how often a system is right in each, and a draw of test cases that covers them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from hotwash.dice import checks
from hotwash.errors import HotwashError

MOST_SEED = 2**32 - 1


@dataclass(frozen=True)
class ClassAccuracy:
    name: str
    cases: int
    errors: int
    accuracy: float
    low: float
    high: float
    """Exact, at 95%."""
    error_below: float
    """The exact one-sided 95% bound on the error rate."""
    mistaken_for: tuple[tuple[str, int], ...]


def accuracy_by_class(system: Sequence[str], reference: Sequence[str]) -> tuple[ClassAccuracy, ...]:
    """How often is the system right, in each of the reference's classes?

    Cases are independent, and the bounds are Clopper and Pearson's.

    >>> round(accuracy_by_class(["A"] * 10, ["A"] * 10)[0].error_below, 4)
    0.2589
    """
    if not 0 < len(system) == len(reference):
        raise HotwashError(
            f"system and reference must be as long, and not empty, not {len(system)} and {len(reference)}"
        )
    given: dict[str, Counter[str]] = {name: Counter() for name in sorted(set(reference))}
    for said, true in zip(system, reference, strict=True):
        given[true][said] += 1
    found = []
    for name, counts in given.items():
        right, errors = counts.pop(name, 0), counts.total()
        low = float(special.betaincinv(right, errors + 1, 0.025)) if right else 0.0
        high = float(special.betaincinv(right + 1, errors, 0.975)) if errors else 1.0
        below = float(special.betaincinv(errors + 1, right, 0.95)) if right else 1.0
        cases = right + errors
        found.append(ClassAccuracy(name, cases, errors, right / cases, low, high, below, tuple(counts.most_common())))
    return tuple(found)


def stratified_draw(classes: Sequence[str], size: int, seed: int) -> tuple[int, ...]:
    """Which of these cases should be tested? Gives their places, drawn at random within each class.

    Classes keep their shares (O'Keefe, Balci and Smith, 1986), as nearly as giving each at least one case allows.

    >>> classes = ["A"] * 800 + ["B"] * 150 + ["C"] * 50
    >>> Counter(classes[place] for place in stratified_draw(classes, 200, seed=1))
    Counter({'A': 160, 'B': 30, 'C': 10})
    """
    names, codes, counts = np.unique(np.asarray(classes, dtype=str), return_inverse=True, return_counts=True)
    size = checks.whole("size, to cover every class,", size, len(classes), max(len(names), 1))
    random = np.random.default_rng(checks.whole("seed", seed, MOST_SEED))
    shares = size * counts / counts.sum()
    taken = np.maximum(np.floor(shares), 1).astype(int)
    while taken.sum() < size:
        taken[np.argmax(shares - taken)] += 1
    while taken.sum() > size:
        taken[np.argmax(np.where(taken > 1, taken - shares, -np.inf))] -= 1
    order = random.permutation(len(codes))
    strata = np.split(order[np.argsort(codes[order], kind="stable")], counts.cumsum()[:-1])
    return tuple(sorted(int(place) for places, n in zip(strata, taken, strict=True) for place in places[:n]))

"""Networks whose truth is known, and runs drawn from them. Each maps a variable to its parents and its table."""

from itertools import product

import numpy as np
import pandas as pd

ASIA = {  # Lauritzen and Spiegelhalter 1988. Each figure is the chance of yes, by the parents' (no, yes)
    name: (parents, np.stack([1 - np.array(yes), np.array(yes)], axis=-1))
    for name, (parents, yes) in {
        "asia": ((), 0.01),
        "tub": (("asia",), [0.01, 0.05]),
        "smoke": ((), 0.5),
        "lung": (("smoke",), [0.01, 0.1]),
        "bronc": (("smoke",), [0.3, 0.6]),
        "either": (("lung", "tub"), [[0, 1], [1, 1]]),
        "xray": (("either",), [0.05, 0.98]),
        "dysp": (("bronc", "either"), [[0.1, 0.7], [0.8, 0.9]]),
    }.items()
}
TIERS = [["option", "a", "b"], ["c", "d"], ["e", "f"], ["g", "h"], ["success"]]


def network(parents, sizes):
    """Each parent pushes its child up or down a scale, so that no arc is too faint to find."""
    found = {}
    for name, causes in parents.items():
        scales = [np.linspace(-1, 1, sizes[each]) * (-1) ** at for at, each in enumerate(causes)]
        push = np.sum(np.meshgrid(*scales, indexing="ij"), axis=0) if causes else np.array(0.2)
        odds = np.exp(0.7 * push[..., None] * np.linspace(-1, 1, sizes[name]))
        found[name] = tuple(causes), odds / odds.sum(axis=-1, keepdims=True)
    return found


TEN = network(
    {"option": "", "a": "", "b": "", "c": ["option", "a"], "d": "ab", "e": "cd", "f": "b", "g": ["option", "e"]}
    | {"h": "df", "success": "egh"},
    {"option": 3, "a": 2, "b": 3, "c": 4, "d": 3, "e": 2, "f": 4, "g": 3, "h": 4, "success": 2},
)


def arcs(truth):
    return {(parent, name) for name, (parents, _) in truth.items() for parent in parents}


def sample(truth, runs, seed=0):
    dice, drawn = np.random.RandomState(seed), {}
    for name, (parents, table) in truth.items():
        below = table[tuple(drawn[each] for each in parents)].cumsum(axis=-1)[..., :-1]
        drawn[name] = (dice.random_sample((runs, 1)) > below).sum(axis=1)
    return pd.DataFrame(drawn)


def write(path, truth, runs, seed=0):
    sample(truth, runs, seed).to_csv(path, index=False)
    return path


def exact(truth, target, given, doing=False):
    """By adding up the whole joint distribution."""
    names = list(truth)
    cases = np.array(list(product(*(range(table.shape[-1]) for _, table in truth.values())))).T
    state = dict(zip(names, cases, strict=True))
    chance = np.prod([state[name] == each for name, each in given.items()] or [np.ones(cases.shape[1])], axis=0)
    for name, (parents, table) in truth.items():
        if not (doing and name in given):
            chance = chance * table[tuple(state[each] for each in (*parents, name))]
    return np.bincount(state[target], chance) / chance.sum()

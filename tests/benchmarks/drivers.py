"""Learning, cross-validating and ranking a batch, against pgmpy and at ten times the rows."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from pgmpy.causal_discovery import PC, ExpertKnowledge, HillClimbSearch
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.parameter_estimator import DiscreteBayesianEstimator

import hotwash
from benchmarks.measure import Row, command, faster, median_seconds, within
from hotwash.trial.demo.make_drivers import CHOICES, batch
from hotwash.trial.studies.drivers.choices import Choices

CHOSEN = Choices().changed(CHOICES)


def ours(path, learner):
    found = hotwash.find_drivers(path, learner=learner, tiers=CHOSEN.tiers)
    return found.validation["Success"].accuracy, found.rank(dict(CHOSEN.weights)).options[0].utility.value


def _binned(runs, taught):
    def states(column):
        if column.nunique() <= 8:
            return pd.factorize(column, sort=True)[0]
        return np.searchsorted(column[taught].quantile([0.25, 0.5, 0.75]), column, side="right")

    return runs.apply(states)


def _fitted(states, taught, learner):
    data = states[taught].astype("category")
    tiers = ExpertKnowledge(temporal_order=[["Loadout"], *map(list, CHOSEN.tiers)])
    shared = {"expert_knowledge": tiers, "return_type": "dag", "show_progress": False}
    if learner == "pc":
        search = PC("stable", "g_sq", significance_level=0.01, max_cond_vars=4, n_jobs=1, **shared)
    else:  # it has no K2 search
        search = HillClimbSearch("bdeu", **shared)
    model = DiscreteBayesianNetwork(search.fit(data).causal_graph_.edges())
    model.add_nodes_from(states)
    names = {name: list(range(states[name].max() + 1)) for name in states}
    return model.fit(data, DiscreteBayesianEstimator(names, "BDeu", 1))


def _scores(model, tested, name):
    """From its tables by NumPy, which is much quicker than its `predict`."""
    odds = np.ones((len(tested), model.get_cardinality(name)))
    for table in map(model.get_cpds, [name, *model.get_children(name)]):
        others = tuple(tested[each] for each in table.variables if each != name)
        odds *= np.moveaxis(table.values, table.variables.index(name), -1)[others]
    truth = tested[name].to_numpy()
    return np.mean(odds.argmax(axis=1) == truth), np.log(odds[np.arange(len(truth)), truth] / odds.sum(axis=1)).mean()


def theirs(path, learner):
    """The same six networks, scores and utilities, though with no intervals."""
    runs = pd.read_csv(path)
    fold, scores = np.random.RandomState(0).permutation(len(runs)) % 5, []
    for each in range(5):
        states = _binned(runs, fold != each)
        model = _fitted(states, fold != each, learner)
        scores.append({name: _scores(model, states[fold == each], name) for name in states})
    infer = VariableElimination(_fitted(_binned(runs, fold >= 0), fold >= 0, learner))

    def mean(name, option):
        chances = infer.query([name], {"Loadout": option}, show_progress=False).values
        return chances @ np.arange(len(chances))

    best = max(sum(weight * mean(name, option) for name, weight in CHOSEN.weights) for option in range(3))
    return np.mean([each["Success"][0] for each in scores]), best


def _unrounded(runs):
    """Seven columns of full-length decimals, so that hardly two cells or two runs are alike."""
    dice = np.random.RandomState(0)
    numbers = runs.apply(lambda column: pd.factorize(column, sort=True)[0]).drop(
        columns=["Loadout", "Tactic", "Success"]
    )
    return runs.assign(**(numbers / numbers.std() + dice.normal(0, 0.3, numbers.shape)))


def rows(options):
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        runs = batch(300_000).drop(columns="Run")
        runs[:30_000].to_csv(small, index=False)
        for learner, against in (("pc", "pgmpy's PC"), ("k2", "pgmpy's BDeu hill climb")):
            calls = [partial(work, small, learner) for work in (ours, theirs)]
            np.testing.assert_allclose(*(call() for call in calls), rtol=0.02)
            mine, baseline = median_seconds(options.repeats, *calls)
            yield faster(f"Learn, cross-validate and rank, 30,000 × 10, {learner.upper()}", mine, against, baseline, 2)
        for kind, table in (("the demo's columns", runs), ("unrounded columns", _unrounded(runs))):
            table[:30_000].to_csv(small, index=False)
            table.to_csv(large, index=False)
            tenth, whole = median_seconds(1, *(partial(ours, path, "pc") for path in (small, large)))
            what, (_, peak) = f"Drivers, 300,000 × 10, {kind}", command("drivers", large)
            yield within(what, whole, "30,000 rows", tenth, 12)
            yield Row(f"{what}, peak memory", f"{peak:.2f} GB", goal="< 1.5 GB", met=peak < 1.5)

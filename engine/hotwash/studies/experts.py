"""A panel of experts: each one's bias, each question's pooled range, and how well each way of pooling has done."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash.dice.p_kill import Floats
from hotwash.errors import HotwashError
from hotwash.studies import expert_pools as pools
from hotwash.studies.expert_bias import FEWEST, Bias, corrected, fit_bias
from hotwash.studies.expert_scales import natural, unbounded

POOLS = ("equal", "weighted", "corrected")


class Range(NamedTuple):
    p5: float
    p50: float
    p95: float


@dataclass(frozen=True)
class Answer:
    stated: Range
    corrected: tuple[float, float] | None
    inside: bool | None
    """Whether the stated range held the actual."""
    places: tuple[float, ...]
    """The actual and the corrected ends, with the stated range rescaled to run from 5 to 95. Empty with no actual."""


@dataclass(frozen=True, eq=False)
class Expert:
    name: str
    answers: Mapping[str, Answer]
    covered: int
    checked: int
    """Answers with an actual, of which `covered` held it."""
    bias: Bias | None
    why_no_bias: str


@dataclass(frozen=True, eq=False)
class Question:
    name: str
    scale: str
    actual: float | None
    pooled: Mapping[str, Range]
    """By way of pooling, and always without the question's own actual."""

    def pool(self, how: str = "equal") -> Range:
        if how not in POOLS:
            raise HotwashError(f"how must be one of {', '.join(POOLS)}, not {how!r}")
        if how not in self.pooled:
            raise HotwashError(f"The {how} pool needs an expert with a bias, from {FEWEST} questions with an actual")
        return self.pooled[how]


@dataclass(frozen=True)
class Score:
    covered: int
    checked: int
    loss: float
    """The mean quantile loss, as a multiple of the equal pool's."""
    loss_range: tuple[float, float]
    """The least and the most on one question."""

    @property
    def coverage(self) -> float:
        return self.covered / self.checked


@dataclass(frozen=True, eq=False)
class Panel:
    experts: tuple[Expert, ...]
    questions: Mapping[str, Question]
    scores: Mapping[str, Score]
    """For each pool, and for one expert `alone`, leaving one question out. Empty with no actuals."""


def assess(answers: pd.DataFrame) -> Panel:
    """From checked rows of expert, question, p5, p50, p95, actual and scale."""
    (who, names), (what, asked) = pd.factorize(answers["expert"]), pd.factorize(answers["question"])
    first = answers.drop_duplicates("question")
    scales, truth = first["scale"].to_numpy(str), first["actual"].to_numpy(float)
    given = np.full((3, len(names), len(asked)), np.nan)
    given[:, who, what] = answers[["p5", "p50", "p95"]].to_numpy(float).T
    stated, actual = unbounded(given, scales), unbounded(truth, scales)
    stated[1] = np.where(np.isnan(stated[1]), (stated[0] + stated[2]) / 2, stated[1])
    given = np.where(np.isnan(given), natural(stated, scales), given)

    experts, mended = [], stated[::2].copy()
    for place, name in enumerate(names):
        own = ~np.isnan(stated[0, place])
        parts = (given[:, place, own], stated[::2, place, own], actual[own], scales[own])
        expert, mended[:, place, own] = _expert(name, list(asked[own]), *parts)
        experts.append(expert)

    pooled = {"equal": pools.mixture(stated)}
    unit = pooled["equal"][2] - pooled["equal"][0]
    if any(expert.bias for expert in experts):
        weights = pools.performance_weights(pools.quantile_loss(stated, actual) / unit)
        pooled |= {"weighted": pools.mixture(stated, weights), "corrected": pools.aggregate(*mended)}
    ranges = {how: natural(found, scales).T.tolist() for how, found in pooled.items()}
    questions = {
        name: Question(
            name,
            str(scales[place]),
            None if np.isnan(truth[place]) else float(truth[place]),
            MappingProxyType({how: Range(*found[place]) for how, found in ranges.items()}),
        )
        for place, name in enumerate(asked)
    }
    scores = {} if np.isnan(actual).all() else _scores(pooled | {"alone": stated}, actual, unit)
    return Panel(tuple(experts), MappingProxyType(questions), MappingProxyType(scores))


def _expert(
    name: str, asked: list[str], given: Floats, ends: Floats, actual: Floats, scales: NDArray[np.str_]
) -> tuple[Expert, Floats]:
    """With the corrected ends, which are the stated ones if no bias can be found."""
    (low, high), known = ends, ~np.isnan(actual)
    try:
        bias, why = fit_bias(low[known], high[known], actual[known], scales[known]), ""
    except HotwashError as error:
        bias, why = None, str(error)
    mended = corrected(bias, low, high, actual, scales) if bias else ends
    inside, shown = (low <= actual) & (actual <= high), natural(mended, scales).tolist()
    places = 5 + 90 * (np.array([actual, *mended]) - low) / (high - low)
    answers = {
        question: Answer(
            Range(*given[:, at].tolist()),
            (shown[0][at], shown[1][at]) if bias else None,
            bool(inside[at]) if known[at] else None,
            tuple(places[:, at].tolist()) if known[at] else (),
        )
        for at, question in enumerate(asked)
    }
    return Expert(name, MappingProxyType(answers), int(inside.sum()), int(known.sum()), bias, why), mended


def _scores(quantiles: Mapping[str, Floats], actual: Floats, unit: Floats) -> dict[str, Score]:
    losses = {how: pools.quantile_loss(found, actual) / unit for how, found in quantiles.items()}
    scores = {}
    for how, (low, _, high) in quantiles.items():
        loss = losses[how][~np.isnan(losses[how])] / np.nanmean(losses["equal"])
        covered = int(((low <= actual) & (actual <= high)).sum())
        scores[how] = Score(covered, loss.size, float(loss.mean()), (float(loss.min()), float(loss.max())))
    return scores

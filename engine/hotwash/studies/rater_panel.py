"""A panel of raters: its result with and without the flagged, its agreement, and the effects of scale and group."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import stats

from hotwash.errors import HotwashError
from hotwash.studies.agreement import Estimate, fleiss_kappa, intraclass
from hotwash.studies.checklist import VERDICTS, Checklist, verdicts
from hotwash.studies.rater_scores import Rater, Sheet, score_rater

MEASURES: Mapping[str, Callable[[Rater], float | None]] = {
    "overall": lambda rater: rater.overall,
    "consistency": lambda rater: rater.consistency.size if rater.consistency else None,
    "consistency_impact": lambda rater: rater.consistency.impact if rater.consistency else None,
    "accuracy": lambda rater: rater.accuracy.size if rater.accuracy else None,
    "accuracy_impact": lambda rater: rater.accuracy.impact if rater.accuracy else None,
}
FACTORS: Mapping[str, Callable[[Rater], str]] = {
    "scale": lambda rater: rater.scale,
    "group": lambda rater: rater.sheet.group,
}
_FEWEST_ITEMS = 5
_FEWEST_RATERS = 3


@dataclass(frozen=True)
class Summary:
    """One measure over some raters. A lone rater has no `sd`."""

    values: Mapping[str, float]
    """By rater's code."""
    mean: float
    sd: float | None

    @property
    def verdict(self) -> str:
        return VERDICTS[int(verdicts(self.mean))]


@dataclass(frozen=True)
class Agreement:
    items: int
    """Those that every rater answered. The rest are not used."""
    kappa: Estimate
    """Fleiss', on Go or not."""
    icc: Estimate
    """Two-way absolute agreement of one rater's scores."""


@dataclass(frozen=True)
class Result:
    raters: int
    measures: Mapping[str, Summary]
    agreement: Agreement | str
    """Or why it cannot be given."""
    pairs_agreeing: float | None
    """The share of pairs of answers to one item that agree on Go or not. Gaps do not hinder it."""


@dataclass(frozen=True)
class Effect:
    levels: Mapping[str, Summary]
    p: float | None
    """Kruskal–Wallis, times the number of measures. None without two levels of three raters, or any spread."""

    @property
    def shown(self) -> bool:
        return self.p is not None and self.p < 0.05


@dataclass(frozen=True, eq=False)
class Panel:
    checklist: Checklist
    raters: Sequence[Rater]

    @property
    def kept(self) -> list[Rater]:
        return [rater for rater in self.raters if not rater.set_aside]

    @cached_property
    def everyone(self) -> Result:
        return _result(self.raters)

    @cached_property
    def without_flagged(self) -> Result:
        return _result(self.kept)

    @cached_property
    def effects(self) -> dict[str, dict[str, Effect]]:
        """By factor and measure. Each rater counts once, because one rater's answers are not independent."""
        return {factor: {name: _effect(self.raters, factor, name) for name in MEASURES} for factor in FACTORS}


def score_panel(checklist: Checklist, sheets: Sequence[Sheet], as_published: bool = False) -> Panel:
    if not sheets:
        raise HotwashError("There are no ratings yet. Fill in the ratings file, or use the worksheet")
    return Panel(checklist, [score_rater(checklist, s, f"R{n}", as_published) for n, s in enumerate(sheets, start=1)])


def _summary(raters: Sequence[Rater], measure: str) -> Summary | None:
    values = {rater.code: value for rater in raters if (value := MEASURES[measure](rater)) is not None}
    each = np.array(list(values.values()))
    return Summary(values, float(each.mean()), float(each.std(ddof=1)) if each.size > 1 else None) if values else None


def _result(raters: Sequence[Rater]) -> Result:
    measures = {name: found for name in MEASURES if (found := _summary(raters, name))}
    return Result(len(raters), measures, _agreement(raters), _pairs_agreeing(raters))


def _pairs_agreeing(raters: Sequence[Rater]) -> float | None:
    said = verdicts([rater.sheet.scores for rater in raters])
    go, other = (said == 1).sum(axis=0), (said < 1).sum(axis=0)
    pairs = np.sum((go + other) * (go + other - 1))
    return float(1 - 2 * np.sum(go * other) / pairs) if pairs else None


def _agreement(raters: Sequence[Rater]) -> Agreement | str:
    if len(raters) < 2:
        return "It takes two raters to agree"
    table = np.column_stack([rater.sheet.scores for rater in raters])
    if len(table := table[~np.isnan(table).any(axis=1)]) < _FEWEST_ITEMS:
        return f"Under {_FEWEST_ITEMS} items were answered by every rater"
    try:
        return Agreement(len(table), fleiss_kappa(verdicts(table) == 1), intraclass(table)["ICC2"])
    except HotwashError as error:
        return str(error).replace("rating", "verdict")


def _effect(raters: Sequence[Rater], factor: str, measure: str) -> Effect:
    level_of = FACTORS[factor]
    split = {level: [r for r in raters if level_of(r) == level] for level in sorted({*map(level_of, raters)} - {""})}
    levels = {level: found for level, some in split.items() if (found := _summary(some, measure))}
    samples = [np.round(list(each.values.values()), 9) for each in levels.values()]
    samples = [sample for sample in samples if len(sample) >= _FEWEST_RATERS]
    if len(samples) < 2 or not np.ptp(np.concatenate(samples)):
        return Effect(levels, None)
    return Effect(levels, min(float(stats.kruskal(*samples).pvalue) * len(MEASURES), 1))

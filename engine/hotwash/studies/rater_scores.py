"""One rater's biases, consistency and accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hotwash.studies import rater_bias
from hotwash.studies.checklist import SCALES, Checklist, Scores, verdicts

BIASES = ("performance", "anchoring", "confirmation", "contrast")


@dataclass(frozen=True, eq=False)
class Sheet:
    """What one rater handed in."""

    name: str
    points: int
    scores: Scores
    group: str = ""


@dataclass(frozen=True)
class Gap:
    """How far scores lie from what they are held against: their parts, or the key."""

    mean: float
    size: float
    """The mean with signs ignored."""
    impact: float
    """The share whose verdict differs."""


@dataclass(frozen=True, eq=False)
class Rater:
    code: str
    sheet: Sheet
    findings: Mapping[str, rater_bias.Finding]
    overall: float | None
    """The mean score on the overall questions. Like the gaps, it is None if nothing bears on it."""
    consistency: Gap | None
    accuracy: Gap | None

    @property
    def scale(self) -> str:
        return SCALES[self.sheet.points]

    @property
    def flags(self) -> list[str]:
        return [bias for bias, found in self.findings.items() if found.flagged]

    @property
    def set_aside(self) -> bool:
        """Confirmation rests on one answer, so it never sets a rater aside."""
        return any(flag != "confirmation" for flag in self.flags)


def score_rater(checklist: Checklist, sheet: Sheet, code: str = "", as_published: bool = False) -> Rater:
    """`as_published` takes the paper's anchoring rule, and reports rating/points. A No-Go is still a No-Go."""
    scores, points = sheet.scores, sheet.points
    findings = (
        rater_bias.performance(scores),
        rater_bias.anchoring(checklist, scores, as_published),
        rater_bias.confirmation(checklist, scores, points),
        rater_bias.contrast(checklist, scores, points),
    )
    floor = 1 / points if as_published else 0

    def gap(against: Scores) -> Gap | None:
        if not (both := ~np.isnan(scores - against)).any():
            return None
        gaps, differs = (scores - against)[both] * (1 - floor), verdicts(scores[both]) != verdicts(against[both])
        return Gap(float(gaps.mean()), float(abs(gaps).mean()), float(differs.mean()))

    top = scores[checklist.overall & ~np.isnan(scores)]
    overall = floor + (1 - floor) * float(top.mean()) if top.size else None
    named = dict(zip(BIASES, findings, strict=True))
    return Rater(code, sheet, named, overall, gap(checklist.of_parts(scores)), gap(checklist.key))

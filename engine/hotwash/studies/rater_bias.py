"""The four biases of Goerger, McGinnis and Darken, looked for in one rater's scores."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import fisher_exact

from hotwash.studies.checklist import HAIR, VERDICTS, Checklist, Marks, Scores, verdicts


@dataclass(frozen=True)
class Untested:
    why: str
    flagged: bool = False


@dataclass(frozen=True, eq=False)
class Share:
    """`hits` among the items `judged`."""

    hits: Marks
    judged: Marks

    @property
    def count(self) -> int:
        return int((self.hits & self.judged).sum())

    @property
    def of(self) -> int:
        return int(self.judged.sum())

    @property
    def share(self) -> float:
        return self.count / self.of


@dataclass(frozen=True)
class Performance:
    flagged: bool
    unanswered: Share


@dataclass(frozen=True)
class Anchoring:
    flagged: bool
    verdict: str
    kept: Share


@dataclass(frozen=True)
class Confirmation:
    flagged: bool
    overall: float
    trend: float
    """Both are a score less the mean of its parts, in scale steps: at the top, and on average below it."""


@dataclass(frozen=True)
class Contrast:
    flagged: bool
    way: str
    before: Share
    after: Share
    p: float


Finding = Performance | Anchoring | Confirmation | Contrast | Untested


def performance(scores: Scores) -> Performance:
    """Is a fifth or more of the checklist unanswered?"""
    unanswered = Share(np.isnan(scores), np.full(len(scores), True))
    return Performance(5 * unanswered.count >= unanswered.of, unanswered)


def anchoring(checklist: Checklist, scores: Scores, as_published: bool = False) -> Anchoring | Untested:
    """Does the verdict on the first task survive evidence against it?"""
    said, first = verdicts(scores), checklist.tasks[0]
    anchor = said[first] if abs(said[first]) == 1 else verdicts(checklist.of_parts(scores))[first]
    if abs(anchor) != 1:
        return Untested("the first task got neither Go nor No-Go")
    if as_published:
        judged = checklist.after(checklist.turn or checklist.tasks[:2][-1]) & (abs(said) == 1)
    else:
        judged = checklist.after(first) & (verdicts(checklist.key) == -anchor) & ~np.isnan(scores)
    if (kept := Share(said == anchor, judged)).of < 5:
        return Untested(f"under five later answers {'are Go or No-Go' if as_published else 'have a contrary key'}")
    return Anchoring(kept.share > (0.9 if as_published else 0.5), VERDICTS[int(anchor)], kept)


def confirmation(checklist: Checklist, scores: Scores, points: int) -> Confirmation | Untested:
    """Does the overall score leave its parts by a step more, or less, than this rater's scores usually do?"""
    gaps = (scores - checklist.of_parts(scores)) * (points - 1)
    top, below = (gaps[where & ~np.isnan(gaps)] for where in (checklist.overall, ~checklist.overall))
    if not (top.size and below.size):
        return Untested(f"no {'lower level' if top.size else 'overall question'} is rated along with its parts")
    return Confirmation(bool(abs(top.mean() - below.mean()) > 1 + HAIR), float(top.mean()), float(below.mean()))


def contrast(checklist: Checklist, scores: Scores, points: int) -> Contrast | Untested:
    """Does the rater turn harsher or more lenient after the first task that goes the other way?"""
    if checklist.turn is None:
        return Untested("no task's key is contrary to the first task's")
    # A key of Go allows any passing score. Otherwise a 6 of 7 would be harsh, and the shares would follow the key.
    steps = np.where(
        checklist.bare_key, verdicts(scores) - verdicts(checklist.key), (scores - checklist.key) * (points - 1)
    )
    later = checklist.after(checklist.turn)
    earlier, later = ~later & ~np.isnan(steps), later & ~np.isnan(steps)
    if not (earlier.any() and later.any()):
        return Untested("it needs answers both before and after the first contrary task")
    found = []
    for way, hits in (("harsher", steps < -0.5 - HAIR), ("more lenient", steps > 0.5 + HAIR)):
        before, after = Share(hits, earlier), Share(hits, later)
        p = float(fisher_exact(np.array([[each.count, each.of - each.count] for each in (before, after)])).pvalue)
        found.append(Contrast(abs(after.share - before.share) >= 0.3 - HAIR and p < 0.05, way, before, after, p))
    return max(found, key=lambda each: (each.flagged, abs(each.after.share - each.before.share)))

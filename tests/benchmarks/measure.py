"""The rows of the table, and the timing of plain calls."""

import time
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    goal: str = ""
    met: bool | None = None

    @property
    def result(self):
        return {True: "met", False: "MISSED", None: ""}[self.met]


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def faster(what, ours, against, baseline, goal=None):
    """Ours should be at least `goal` times as fast as the baseline. Times are in seconds."""
    ratio = baseline / ours
    judged = (f"≥ {goal}×", bool(ratio >= goal)) if goal else ()
    return Row(what, duration(ours), f"{against}: {duration(baseline)}", f"{ratio:.2f}×", *judged)


def within(what, ours, against, baseline, goal):
    """Ours should take at most `goal` times as long as the baseline."""
    ratio = ours / baseline
    said = duration(ours), f"{against}: {duration(baseline)}", f"{ratio:.2f}× as long", f"≤ {goal}×"
    return Row(what, *said, bool(ratio <= goal))


def median_seconds(repeats, *calls):
    """The median time of each call, taken in turns."""

    def timed(call):
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    rounds = [[timed(call) for call in calls] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]

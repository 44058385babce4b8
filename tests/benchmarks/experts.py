"""How often an expert's 90% intervals hold the true bias."""

from benchmarks.measure import Row
from hotwash.studies.expert_scales import SCALES
from simulated_experts import coverage

EXPERTS = 2_000


def rows(options):
    for scale in SCALES:
        for count in (20, 50, 100):
            found = coverage(scale, count, EXPERTS)
            what, met = f"Shift / spread covered, {count} {scale} questions", all(0.87 <= p <= 0.93 for p in found)
            yield Row(what, " / ".join(f"{p:.1%}" for p in found), "", "", "87–93%", met)

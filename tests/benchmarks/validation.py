"""How often a system biased to the edge of its range is called valid."""

from math import sqrt

import hotwash
from benchmarks.measure import Row
from simulated_validation import outcomes

STUDIES = 10_000


def rows(options):
    for cases in (10, 30, 100):
        seen, exact = outcomes(STUDIES, cases, [0.5]), hotwash.validation_risk(cases, 0.5, 1, 0.5).valid
        met = exact <= 0.05 + 1e-9 and seen["valid"] <= 0.05 + 2 * sqrt(0.05 * 0.95 / STUDIES)
        ours, paper = f"{seen['valid']:.1%} (exactly {exact:.2%})", f"t test: {seen['paper']:.1%}"
        yield Row(f"Valid at the edge, {cases} cases", ours, paper, "", "≤ 5%", met)

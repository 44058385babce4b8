"""Synthetic validations, judged one at a time by the engine."""

from collections import Counter

import numpy as np
import pandas as pd

from hotwash.studies.validation import judge_differences


def outcomes(studies, cases, biases, margin=0.5):
    """The share of each verdict, and of passes by the paper's test, with σ = 1 on each measure."""
    random, names, seen = np.random.default_rng(cases), list(map(str, range(len(biases)))), Counter()
    for table in random.normal(biases, 1, (studies, cases, len(biases))):
        found = judge_differences(pd.DataFrame(table, columns=names), dict.fromkeys(names, margin))
        seen.update([found.verdict, *["paper"] * (found.p >= 0.05)])
    return {name: seen[name] / studies for name in ("valid", "invalid", "paper")}


def write_validation(folder, measures=24, cases=60):
    differences = np.random.default_rng(0).normal(0, np.linspace(0.5, 2, measures), (cases, measures)).round(3)
    rows = [f"Synthetic {case},Measure {measure},{each},0,0.5" for (case, measure), each in np.ndenumerate(differences)]
    (folder / "validation.csv").write_text("\n".join(["case,measure,system,reference,margin", *rows]), encoding="utf-8")

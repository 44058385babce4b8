"""A seeded, synthetic shot log of any size."""

import numpy as np
import pandas as pd


def write_log(path, runs):
    """Runs of 4 to 24 shots, from weapons of three different P_kill."""
    random = np.random.default_rng(1)
    run = np.repeat(np.arange(1, runs + 1), random.integers(4, 25, runs))
    p_kill = random.choice([0.35, 0.5, 0.7], len(run))
    outcome = np.where(random.random(len(run)) < p_kill, "kill", "miss")
    pd.DataFrame({"run": run, "side": "blue", "p_kill": p_kill, "outcome": outcome}).to_csv(path, index=False)
    return path

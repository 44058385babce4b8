"""`run_luck`, all columns, against pandas and scipy.stats working out the two tails alone."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import poisson_binom

import hotwash
from benchmarks.measure import faster, median_seconds
from benchmarks.synthetic import write_log


def tails(shots):
    found = []
    for _, run in shots.assign(kill=shots["outcome"] == "kill").groupby(["run", "side"], sort=False):
        p_kill, kills = run["p_kill"].to_numpy(), run["kill"].sum()
        found.append((poisson_binom.cdf(kills, p_kill), poisson_binom.sf(kills - 1, p_kill)))
    return found


def rows(options):
    with TemporaryDirectory() as folder:
        shots = hotwash.read_log(write_log(Path(folder, "shots.csv"), 5000))
    np.testing.assert_allclose(hotwash.run_luck(shots)[["p_unlucky", "p_lucky"]], tails(shots), atol=1e-9)
    ours, theirs = median_seconds(options.repeats, lambda: hotwash.run_luck(shots), lambda: tails(shots))
    yield faster("`run_luck`, 5,000 runs", ours, "pandas + scipy.stats", theirs, 20)

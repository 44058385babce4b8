from scipy.stats import binom

from hotwash import open_trial
from hotwash_dashboards import terminal
from hotwash_dashboards.boards import unlucky


def test_the_squadron_is_told_how_often_in_plain_words():
    shown = unlucky.page(None, unlucky.Inputs.parse({"shots": "MM", "p_kill": 0.5}))
    assert "Expect it 11 to 25 times in all." in terminal.as_text(shown)
    assert binom.pmf(range(11, 26), 72, 0.25).sum() > 0.95


def test_the_briefing_says_that_its_run_was_picked_as_the_worst():
    [shown] = unlucky.briefing(open_trial())
    assert "worst of 24 runs: in so many like it, one this bad is 12% likely" in terminal.as_text(shown)

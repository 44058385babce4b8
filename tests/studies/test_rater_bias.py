"""Each rule at its threshold, the paper's examples, and the flags' error rates."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kruskal

import simulated_raters
from hotwash.studies import rater_bias
from hotwash.studies.checklist import SCALES, Checklist, normalised, verdicts
from hotwash.studies.rater_panel import score_panel
from hotwash.studies.rater_scores import Sheet, score_rater

PAPER = simulated_raters.checklist()
SMALL = Checklist(
    ["a", "b", "task", "c", "d", "other", "overall"],
    np.array([2, 2, 6, 5, 5, 6, -1]),
    normalised([5, 5, 5, 1, 1, 1, 3], 5),
    np.array([3.0, 1, 1, 1, 1, 1, 1]),
    {},
)


@pytest.mark.parametrize(("blank", "flagged"), [(31, False), (32, True), (143, True)])
def test_performance_is_a_fifth_unanswered(blank, flagged):
    assert rater_bias.performance(np.where(np.arange(159) < blank, np.nan, 1)).flagged == flagged


def test_the_papers_contrast_example():
    scores = PAPER.key.copy()
    scores[[*range(9), *range(45, 110)]] -= 1 / 6
    found = rater_bias.contrast(PAPER, scores, 7)
    assert (found.flagged, found.way) == (True, "harsher")
    assert (found.before.count, found.before.of, found.after.count, found.after.of) == (9, 45, 65, 114)


@pytest.mark.parametrize(("kept", "answered", "flagged"), [(5, 10, False), (6, 10, True), (5, 5, True), (4, 4, False)])
def test_anchoring_is_over_half_of_five_or_more(kept, answered, flagged):
    scores, contrary = PAPER.key.copy(), np.flatnonzero(verdicts(PAPER.key) == -1)
    scores[contrary[:kept]], scores[contrary[answered:]] = 1, np.nan
    assert rater_bias.anchoring(PAPER, scores).flagged == flagged


@pytest.mark.parametrize(("overall", "flags"), [(4, []), (5, ["confirmation"]), (1, ["confirmation"])])
def test_confirmation_is_over_a_step_and_sets_nobody_aside(overall, flags):
    rater = score_rater(SMALL, Sheet("", 5, normalised([5, 5, 5, 1, 1, 1, overall], 5)))
    assert (rater.flags, rater.set_aside) == (flags, False)


def test_a_key_of_go_allows_any_passing_score():
    bare = replace(PAPER, key=PAPER.key.round(), bare_key=True)
    assert not rater_bias.contrast(bare, PAPER.key, 7).flagged
    assert rater_bias.contrast(bare, (PAPER.key - PAPER.after(PAPER.turn) / 3).clip(0), 7).flagged


def test_the_published_anchoring_rule_flags_a_perfect_rater_on_a_mostly_go_key():
    easy = replace(PAPER, key=np.where(PAPER.after(PAPER.turn), 1, PAPER.key))
    assert rater_bias.anchoring(easy, easy.key, as_published=True).flagged
    assert not rater_bias.anchoring(easy, easy.key).flagged


def test_consistency_and_accuracy_by_hand():
    sheet = Sheet("", 5, normalised([5, 1, 2, 1, np.nan, 2, 2], 5))  # levels are 0.25; parts 0.75, 0 and 0.25
    rater, published = score_rater(SMALL, sheet), score_rater(SMALL, sheet, as_published=True)
    assert tuple(vars(rater.consistency).values()) == pytest.approx((-0.25 / 3, 0.75 / 3, 1 / 3))
    assert tuple(vars(rater.accuracy).values()) == pytest.approx((-1.75 / 6, 2.25 / 6, 3 / 6))
    assert (rater.overall, published.overall) == pytest.approx((1 / 4, 2 / 5))


@given(st.lists(st.lists(st.sampled_from([np.nan, 0, 0.5, 1]), min_size=7, max_size=7), min_size=1, max_size=4))
def test_no_result_is_nan(tables):
    panel = score_panel(SMALL, [Sheet("", 5, np.array(scores, dtype=float)) for scores in tables])
    gaps = [(rater.overall, rater.consistency, rater.accuracy) for rater in panel.raters]
    assert "nan" not in repr((gaps, panel.everyone, panel.without_flagged, panel.effects))


def test_pairs_that_agree_are_counted_despite_gaps():
    tables = [[1, 1, np.nan], [1, 0, 0], [np.nan, 0.5, 0]]  # 1 of 1, 1 of 3 and 1 of 1 pairs
    result = score_panel(SMALL, [Sheet("", 5, np.array([*each, *[np.nan] * 4])) for each in tables]).everyone
    assert result.pairs_agreeing == pytest.approx(3 / 5)
    assert "Under 5 items" in result.agreement


def test_an_effect_counts_each_rater_once():
    groups = {"harsh": [0, 0, 0.25, 0.25, 0, 0], "kind": [1, 0.75, 1, 1, 0.75, 1]}
    sheets = [Sheet("", 5, np.full(7, float(v)), group) for group, values in groups.items() for v in values]
    effects = score_panel(SMALL, sheets).effects
    assert effects["group"]["overall"].p == pytest.approx(5 * kruskal(*groups.values()).pvalue)
    assert effects["group"]["overall"].shown
    assert effects["scale"]["overall"].p is effects["group"]["consistency"].p is None


@pytest.mark.parametrize("points", SCALES)
@pytest.mark.parametrize("flag", ["anchoring", "contrast"])
def test_error_rates_meet_their_goals(flag, points):
    assert simulated_raters.rate(flag, points, False, 40) <= 0.1
    assert simulated_raters.rate(flag, points, True, 40) >= 0.8

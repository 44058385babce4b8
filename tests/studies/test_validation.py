"""Verdicts and their risks, against published values, SciPy and simulation."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from hotwash import HotwashError, accuracy_by_class, cases_needed, validation_risk
from hotwash.studies.classes import stratified_draw
from hotwash.studies.validation import judge_differences
from simulated_validation import outcomes

SLEEP = pd.DataFrame({"hours": [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]})  # Student (1908), the differences


def test_students_paired_t():
    [found] = judge_differences(SLEEP, {"hours": 2.5}).measures
    assert (found.t, found.p, *found.interval) == approx((4.0621, 0.0028, 0.7001, 2.4599), abs=5e-5)
    assert found.p_equivalence == approx(stats.ttest_1samp(SLEEP["hours"], 2.5, alternative="less").pvalue)


@pytest.mark.parametrize(
    ("ends", "verdict"),
    [(2.3, "valid"), (2.28, "inconclusive"), (0.71, "inconclusive"), (0.7, "invalid"), ((2.5, 3), "invalid")],
)
def test_the_verdict_turns_at_the_ends_of_its_intervals(ends, verdict):
    assert judge_differences(SLEEP, {"hours": ends}).verdict == verdict


def test_t2_by_its_definition_in_any_units():
    table = np.random.default_rng(1).normal(0.3, 1, (12, 3))
    mean = table.mean(axis=0)
    t2 = 12 * mean @ np.linalg.inv(np.cov(table.T)) @ mean
    found = judge_differences(pd.DataFrame(table * [1, 1e-9, 1e9], columns=list("abc")), {"a": 9})
    assert (found.t2, found.p) == approx((t2, stats.f.sf(t2 * 9 / 33, 3, 9)))
    first, error = found.measures[0], stats.sem(table[:, 0])
    assert first.simultaneous[1] == approx(mean[0] + error * np.sqrt(33 / 9 * stats.f.ppf(0.95, 3, 9)))
    assert first.bonferroni == approx(stats.t.interval(1 - 0.05 / 3, 11, mean[0], error))
    assert (first.verdict, found.verdict, cases_needed(found)) == ("valid", "inconclusive", None)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": [1, 2], "b": [2, 5]}, "Too few cases"),
        ({"a": [0.1] * 3}, '"a" is constant'),
        ({"a": [1, 2, 4, 7], "b": [2, 4, 8, 14], "c": [1, 0, 5, 2]}, 'singular: the differences on "a", "b" follow'),
        ({"a": [1, 2, None]}, "no gaps"),
    ],
)
def test_what_cannot_be_tested_is_named(columns, cause):
    with pytest.raises(HotwashError, match=cause):
        judge_differences(pd.DataFrame(columns))


@given(st.integers(2, 100_000), st.floats(0.01, 100), st.floats(0.01, 10))
def test_a_system_at_the_edge_is_valid_at_most_one_time_in_twenty(cases, sd, margin):
    assert validation_risk(cases, margin, sd, margin).valid <= 0.05 + 1e-8


@given(st.integers(2, 200), st.floats(0, 0.3))
def test_the_papers_rule_follows_the_noncentral_t(cases, bias):
    squared = stats.f.ppf(0.95, 1, cases - 1)
    expected = stats.ncf.cdf(squared, 1, cases - 1, cases * bias**2 + 1e-12)
    assert validation_risk(cases, bias, 1, 1).zero_in_interval == approx(expected, abs=1e-6)


@pytest.mark.parametrize("bias", [0, 0.5, 1])
def test_simulated_verdicts_match_the_stated_risks(bias):
    seen, chances = outcomes(600, 30, [bias]), validation_risk(30, bias, 1, 0.5)
    for name, p in zip(seen, (chances.valid, chances.invalid, chances.zero_in_interval), strict=True):
        assert seen[name] == approx(p, abs=3 * (p * (1 - p) / 600) ** 0.5 + 1e-3)


def test_cases_needed_is_the_fewest_that_would_do():
    found = judge_differences(SLEEP, {"hours": 1})
    needed, sd = cases_needed(found), found.measures[0].sd
    assert validation_risk(needed - 1, 1.58, sd, 1).invalid < 0.8 <= validation_risk(needed, 1.58, sd, 1).invalid


def test_accuracy_has_exact_bounds():
    a, b = accuracy_by_class(list("AAAB" + "B" * 20), list("AAAA" + "B" * 20))
    assert (a.low, a.high) == approx(tuple(stats.binomtest(3, 4).proportion_ci()))
    assert (a.mistaken_for, b.errors, b.error_below) == ((("B", 1),), 0, approx(1 - 0.05 ** (1 / 20)))


@given(st.lists(st.sampled_from("AAAAAAABBC"), min_size=3, max_size=60), st.data())
def test_a_draw_covers_every_class(classes, data):
    size = data.draw(st.integers(len(set(classes)), len(classes)))
    places = stratified_draw(classes, size, 1)
    assert len(set(places)) == size
    drawn = Counter(classes[place] for place in places)
    assert all(drawn[name] and abs(drawn[name] - size * n / len(classes)) < 2 for name, n in Counter(classes).items())

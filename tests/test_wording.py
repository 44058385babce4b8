from math import nextafter

import pytest

from hotwash_dashboards import wording


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.03125, "3.13%"),
        (0.65625, "65.63%"),
        (nextafter(0.65625, 0), "65.63%"),
        (0.656249, "65.62%"),
        (1, "100.00%"),
        (0, "0.00%"),
        (nextafter(1, 0), ">99.99%"),
        (0.99995, ">99.99%"),
        (0.00005, "0.01%"),
        (1e-200, "<0.01%"),
    ],
)
def test_percent(p, text):
    assert wording.percent(p) == text


@pytest.mark.parametrize(
    ("p", "text"), [(0, "0%"), (1e-9, "<0.01%"), (0.004, "0.40%"), (0.125, "13%"), (0.996, "99.60%"), (1, "100%")]
)
def test_roughly(p, text):
    assert wording.roughly(p) == text


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.11328125, "1 run in 9"),
        (0.5, "1 run in 2"),
        (0.6875, "7 runs in 10"),
        (0.97, "97 runs in 100"),
        (0.999, "almost every run"),
        (1, "every run"),
        (0, "no run"),
        (4e-7, "1 run in 2.5 million"),
        (1e-200, "under 1 run in a trillion"),
    ],
)
def test_one_in(p, text):
    assert wording.one_in(p) == text


def test_numbers_and_names():
    assert [wording.decimal(x) for x in (0.25, -0.25, -0.04, 1234.5)] == ["0.3", "−0.3", "0.0", "1,234.5"]
    assert [wording.setting(p) for p in (0, 0.07, 0.555, 1)] == ["0%", "7%", "55.5%", "100%"]
    assert [wording.counted(n, "miss") for n in (1, 1000)] == ["1 miss", "1,000 misses"]
    assert [wording.listed(list(items)) for items in ("a", "ab", "abc")] == ["a", "a and b", "a, b and c"]
    assert len(wording.clipped("x" * 100)) == 24

from hypothesis import given
from hypothesis import strategies as st

from hotwash_dashboards.boards.names import told_apart


@given(st.lists(st.text("ab ", max_size=30).map(lambda text: f"{'x' * 15}{text}{'y' * 15}"), max_size=20, unique=True))
def test_different_names_stay_different_and_short(names):
    short = told_apart(names)
    assert len(set(short)) == len(names)
    assert all(len(name) <= 24 for name in short)

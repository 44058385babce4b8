"""The two tables of MacLeod (2012), "Preventing Premature Conclusions", as the Odds board prints them."""

from hotwash import success_table
from hotwash_dashboards.boards import odds
from hotwash_dashboards.page import Table, leaves, plain
from hotwash_dashboards.wording import percent

SUCCESS = """\
16 59.82% 77.28% 89.49% 96.16% 98.94% 99.79% 99.97% 100.00%
15 50.00% 69.64% 84.91% 94.08% 98.24% 99.63% 99.95% 100.00%
14 39.53% 60.47% 78.80% 91.02% 97.13% 99.35% 99.91% 99.99%
13 29.05% 50.00% 70.95% 86.66% 95.39% 98.88% 99.83% 99.99%
12 19.38% 38.72% 61.28% 80.62% 92.70% 98.07% 99.68% 99.98%
11 11.33% 27.44% 50.00% 72.56% 88.67% 96.73% 99.41% 99.95%
10 5.47% 17.19% 37.70% 62.30% 82.81% 94.53% 98.93% 99.90%
9 1.95% 8.98% 25.39% 50.00% 74.61% 91.02% 98.05% 99.80%
8 0.39% 3.52% 14.45% 36.33% 63.67% 85.55% 96.48% 99.61%
7 0.00% 0.78% 6.25% 22.66% 50.00% 77.34% 93.75% 99.22%
6 0.00% 0.00% 1.56% 10.94% 34.38% 65.63% 89.06% 98.44%
5 0.00% 0.00% 0.00% 3.13% 18.75% 50.00% 81.25% 96.88%
4 0.00% 0.00% 0.00% 0.00% 6.25% 31.25% 68.75% 93.75%
3 0.00% 0.00% 0.00% 0.00% 0.00% 12.50% 50.00% 87.50%
2 0.00% 0.00% 0.00% 0.00% 0.00% 0.00% 25.00% 75.00%
1 0.00% 0.00% 0.00% 0.00% 0.00% 0.00% 0.00% 50.00%
"""
PAPER = [line.split() for line in SUCCESS.splitlines()]


def shown(name):
    body = odds.page(None, odds.Inputs()).body
    [table] = [block for block in leaves(body) if isinstance(block, Table) and block.name == name]
    return [[plain(cell) for cell in row.cells] for row in table.rows]


def test_success_table_matches_but_for_the_two_cells_that_are_not_certain():
    cells = [
        (row[0], theirs, ours)
        for row, mine in zip(PAPER, shown("success"), strict=True)
        for theirs, ours in zip(row[1:], mine[1:], strict=True)
    ]
    assert len(cells) == 128
    differing = [cell for cell in cells if cell[1] != cell[2]]
    assert differing == [("16", "100.00%", ">99.99%"), ("15", "100.00%", ">99.99%")]


def test_the_data_frame_is_labelled_by_missiles_and_targets():
    table = success_table(0.5)
    rows = [[str(m), *(percent(table.loc[m, t]) for t in range(8, 0, -1))] for m in range(16, 0, -1)]
    assert table.shape == (16, 8)
    assert rows == shown("success")


def test_expected_kills():
    """The paper rounds to two figures, and its 90% row does so before clipping."""
    rows = shown("kills")
    assert [[row[0], row[1], row[3]] for row in rows] == [
        ["10%", "2.4 (+2.9/−2.4)", "1.6 (+2.4/−1.6)"],
        ["25%", "6.0 ± 4.2", "4.0 ± 3.5"],
        ["50%", "12.0 ± 4.9", "8.0 ± 4.0"],
        ["75%", "18.0 ± 4.2", "12.0 ± 3.5"],
        ["90%", "21.6 (+2.4/−2.9)", "14.4 (+1.6/−2.4)"],
    ]
    assert [rows[2][2], rows[2][4], rows[4][4]] == ["93.61%", "97.87%", "98.30%"]

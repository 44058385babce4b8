"""Pages as text, and results as CSV or JSON."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hotwash_dashboards.page import Block, Button, Card, Notes, Page, Table, Text, leaves, plain

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _line(text: Any) -> str:
    return printable(plain(text))


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Table():
            from tabulate import tabulate

            yield from _said([block.title])
            buttons = {at for row in block.rows[:1] for at, cell in enumerate(row.cells) if isinstance(cell, Button)}
            columns = {at: column for at, column in enumerate(block.columns) if at not in buttons}
            yield tabulate(
                [[_line(row.cells[at]) for at in columns] for row in block.rows],
                [_line(column.title) for column in columns.values()],
                colalign=["right" if column.kind == "number" else "left" for column in columns.values()],
                disable_numparse=True,
            )
        case Notes():
            yield from _said(block.lines)
        case Card():
            yield from _said([[block.question, " ", block.answer], block.detail])


def _said(lines: Sequence[Text]) -> Iterator[str]:
    return filter(None, map(_line, lines))


def as_text(*pages: Page) -> str:
    """Everything but the charts and buttons."""
    return "\n\n\n".join(map(_page, pages))


def _page(page: Page) -> str:
    parts = [_said([page.headline, page.lead]), *map(_lines, leaves(page.body)), _said([page.assumes])]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def as_json(result: Any) -> str:
    return json.dumps(result, allow_nan=False)


def as_csv(columns: Sequence[str], records: Sequence[Mapping[str, Any]]) -> str:
    from hotwash.trial.writing import csv_text

    def cell(value: Any) -> Any:
        return printable(value) if isinstance(value, str) else value

    rows = ([cell(record[name]) for name in columns] for record in records)
    return csv_text(list(map(printable, columns)), rows).replace("\r\n", "\n").removesuffix("\n")

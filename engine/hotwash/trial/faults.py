"""Faults in a user's files, gathered so that they can all be mended in one go."""

from collections.abc import Callable

import pandas as pd

from hotwash.errors import HotwashError

_MOST_OF_A_KIND = 200


class Faults:
    def __init__(self) -> None:
        self._found: list[tuple[str, int, str]] = []
        self._unlisted = 0

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, file: str, row: int, message: str) -> None:
        self._found.append((file, row, message))

    def add_rows(self, rows: pd.DataFrame, message: Callable[[pd.Series], str]) -> None:
        """Add a fault for each of `rows`, which have the columns `file` and `row`."""
        if rows.empty:
            return
        rows = rows.drop_duplicates(["file", "row"])  # a sequence or a tally has many shots in a row
        for _, row in rows.head(_MOST_OF_A_KIND).iterrows():
            self.add(row["file"], row["row"], message(row))
        self._unlisted += max(len(rows) - _MOST_OF_A_KIND, 0)

    def raise_any(self) -> None:
        if self._found:
            first: dict[tuple[str, int, str], str] = {}  # a cell's later faults only follow from its first
            for file, row, message in self._found:
                first.setdefault((file, row, message.partition(":")[0]), f"{file}, row {row}, {message}")
            lines = [first[cell] for cell in sorted(first)]
            if self._unlisted:
                lines.append(f"… and {self._unlisted:,} more of the same kinds")
            raise HotwashError("\n".join(lines))


def quoted(text: str) -> str:
    """A cell's text as a message shows it."""
    shown = text[:60].replace("\n", "\\n")
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'

"""A file as a table of text, each row with the number that a spreadsheet would show."""

import csv
import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial.faults import Faults, quoted


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    growing: bool = False
    """Something has been appending to it, so its newest run is in progress."""
    unfinished: bool = False
    """It may be being written now, so a last line with no line end is not yet a row."""

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def text(self) -> str:
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise HotwashError(f"{self.name} is not UTF-8 text. In Excel, save it as CSV UTF-8") from None


def load(path: Path, name: str) -> Source:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise HotwashError(f"{name} is over the limit of {limits.FILE_BYTES // 10**6} MB a file")
        return Source(name, path.read_bytes())
    except OSError as error:
        raise HotwashError(f"Cannot read {path}: {error.strerror}") from None


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    cells: pd.DataFrame
    """Categorical text without stray spaces, indexed by row number."""
    faults: Faults
    held_back: bool = False
    """Whether an unfinished last line was left unread."""

    def parse(self, column: str, read: Callable[[str], Any], dtype: type = object) -> NDArray[Any]:
        """Read each distinct text of a column once. What `read` refuses is a fault, and None here."""
        cells = self.cells[column]
        values, refused = [], {}
        for text in cells.cat.categories:
            try:
                values.append(read(text))
            except HotwashError as error:
                values.append(None)
                refused[text] = f"column {column}: {quoted(text) if text else 'the cell'} {error}"
        bad = cells[cells.isin(list(refused))]
        rows = pd.DataFrame({"file": self.file, "row": bad.index, "text": bad.to_numpy()})
        self.faults.add_rows(rows, lambda row: refused[row["text"]])
        return np.array(values, dtype=dtype)[cells.cat.codes.to_numpy()]


def read_table(source: Source, faults: Faults) -> Table:
    name, text = source.name, source.text()
    if held_back := source.unfinished and "\n" in text and not text.endswith("\n"):
        text = text[: text.rindex("\n") + 1]
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    rows: dict[int, list[str]] = {}
    try:
        for number, row in enumerate(reader, start=1):
            if any(cells := [cell.strip() for cell in row]):
                rows[number] = cells
            if len(rows) > limits.SHOTS + 1:
                raise HotwashError(f"{name} is over the limit of {limits.SHOTS:,} shots")
    except csv.Error as error:
        raise HotwashError(f"{name}, line {reader.line_num}: this is not CSV ({error})") from None
    if not rows:
        raise HotwashError(f"{name} is empty. Its first row should name the columns")
    header = [cell.casefold() for cell in rows.pop(min(rows))]
    if len(set(header)) < len(header):
        raise HotwashError(f"{name} has two columns of one name. Rename or remove one")
    for number, row in rows.items():
        if any(row[len(header) :]):
            faults.add(name, number, "more cells than the header has. Put quotes round text with a comma")
        row[:] = (row + [""] * len(header))[: len(header)]
    frame = pd.DataFrame(list(rows.values()), index=list(rows), columns=header, dtype=object)
    return Table(name, frame.astype("category"), faults, held_back)

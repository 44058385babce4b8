"""The rows of an Excel workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import column_index_from_string

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial.faults import quoted
from hotwash.trial.header import DATE, MERGED, TOP, UNCALCULATED, Layout, Row
from hotwash.trial.source import Source

_EXCEL_ROWS = 2**20
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")


def rows_of(source: Source, layout: Layout, sheet: str | None) -> Iterator[Row]:
    """Every row that is not blank, from the sheet that is named, or else the one that fits the layout."""
    with _refusing_damage(source.name):
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
                raise HotwashError(f"{source.name} unpacks to over the limit of {limits.FILE_BYTES // 10**6} MB")
        book = _open(source, values=True)
        title = _choose(source, book, layout, sheet)
        rows = _rows(source, book, title)
        if layout.merging:
            rows = _with_merged(rows, _MERGE.findall(_xml(book, title)))
    while True:
        with _refusing_damage(source.name):
            batch = list(islice(rows, 1000))
        if not batch:
            return
        yield from batch


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield
    except HotwashError:
        raise
    except Exception as error:  # openpyxl passes on whatever zip, XML or its own checks raise
        if "EntitiesForbidden" in repr((error, error.__cause__)):
            raise HotwashError(f"{name} declares an XML entity, which Hotwash never reads") from None
        raise HotwashError(f"{name} is damaged, or is not a workbook. Save it again as .xlsx or CSV") from None


def _open(source: Source, *, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=values, keep_links=False)


def _choose(source: Source, book: Any, layout: Layout, wanted: str | None) -> str:
    titles = [str(sheet.title) for sheet in book.worksheets]
    named = [title for title in titles if title.strip().casefold() == (wanted or layout.rows).strip().casefold()]
    if named:
        return named[0]
    if wanted:
        raise HotwashError(f"{source.name} has no sheet {quoted(wanted)}. It has {', '.join(map(quoted, titles))}")
    tops = {title: list(islice(_rows(source, book, title), TOP)) for title in titles}
    fitting = [title for title, top in tops.items() if layout.header(top)]
    if len(fitting) > 1:
        raise HotwashError(
            f"{source.name} has {layout.rows} on several sheets: {', '.join(map(quoted, fitting))}. Say which with "
            f'sheet = "..." in trial.toml, or name that sheet {layout.rows}'
        )
    return fitting[0] if fitting else max(tops, key=lambda title: len(tops[title]))


def _cells(book: Any, title: str) -> Iterator[tuple[int, Any]]:
    book[title].reset_dimensions()  # some programs record too small a size
    return enumerate(book[title].iter_rows(), start=1)


def _xml(book: Any, title: str) -> bytes:
    """A sheet's own XML, for what a read-only sheet does not tell."""
    with book[title]._get_source() as file:
        return bytes(file.read())


def _formulas(source: Source, book: Any, title: str) -> Iterator[tuple[int, Any]]:
    """The cells again, as formulas. Most sheets have none, and need not be read twice."""
    if re.search(rb"f[\s>/](?<=[<:]f.)", _xml(book, title), re.DOTALL):
        yield from _cells(_open(source, values=False), title)


def _rows(source: Source, book: Any, title: str) -> Iterator[Row]:
    formulas = None
    for number, cells in _cells(book, title):
        if number > _EXCEL_ROWS:
            raise ValueError(number)
        texts = list(map(_text, cells))
        if any(cell is not EMPTY_CELL and cell.value is None and cell.data_type != "str" for cell in cells):
            formulas = formulas or _formulas(source, book, title)
            written = next((row for at, row in formulas if at == number), ())
            for place, (cell, formula) in enumerate(zip(cells, written, strict=False)):
                if cell.value is None and cell.data_type != "str" and formula.data_type == "f":
                    texts[place] = UNCALCULATED
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            yield number, texts


def _with_merged(rows: Iterator[Row], merges: list[tuple[bytes, bytes, bytes]]) -> Iterator[Row]:
    """Repeat each merged cell's text down the rows that it spans, marked as `MERGED`.

    `merges` are (column, first row, last row).
    """
    starting: dict[int, dict[int, int]] = {}
    for column, top, bottom in merges:
        starting.setdefault(int(top), {})[column_index_from_string(column.decode()) - 1] = int(bottom)
    spans: dict[int, tuple[int, str]] = {}
    for number, texts in rows:
        spans = {place: (last, text) for place, (last, text) in spans.items() if last >= number}
        for place, (_, text) in spans.items():
            texts += [""] * (place + 1 - len(texts))
            texts[place] = texts[place] or MERGED + text
        for place, last in starting.get(number, {}).items():
            if place < len(texts):
                spans[place] = last, texts[place]
        yield number, texts


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool() | str():
            return str(value)
        case date() | time():
            return DATE + str(value)
        case timedelta():
            return DATE + f"{value.total_seconds():.15g}"
    padded = not cell.number_format.strip("0")  # 7 shown as 007
    return f"{value:.15g}".zfill(len(cell.number_format) if padded else 0)

"""The rows of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Iterator

import clevercsv

from hotwash.errors import HotwashError
from hotwash.trial.header import TOP, Row

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def unguarded(text: str) -> str:
    """Without the apostrophe by which an exported cell is kept from starting a formula."""
    return text[1:] if text.startswith("'") and re.match(r"'+[=+\-@]", text) else text


def _delimiter(text: str) -> str:
    sample = "".join(io.StringIO(text[:8000], newline=None).readlines()[:TOP])
    dialect = clevercsv.Detector().detect(sample, delimiters=list(",;\t|"))
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def surely_over(text: str, rows: int) -> bool:
    """Whether there are more rows than that, if it shows without parsing. A quoted cell may span lines."""
    return text.count("\n") > rows and '"' not in text and re.subn(r"\w.*", "", text)[1] > rows


def rows_of(name: str, text: str) -> Iterator[Row]:
    """Every row that is not blank."""
    lines = (line[0] for line in _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=_delimiter(text), skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            if "".join(row).strip():
                yield number, row
    except csv.Error as error:
        raise HotwashError(f"{name}, row {number + 1}: this is not CSV ({error}). Check its quotes") from None

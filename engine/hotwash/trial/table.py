"""A CSV, TSV or xlsx file as a table of text, each row with the number that a spreadsheet would show."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.trial import delimited
from hotwash.trial.faults import Faults, quoted
from hotwash.trial.header import DATE, MERGED, TOP, UNCALCULATED, Layout, Row
from hotwash.trial.source import Source

__all__ = ["Layout", "Source", "Table", "read_table"]

_ERROR = re.compile(r"#(N/A|NV|NAME\?|GETTING_DATA|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|WERT|BEZUG)!)")
_IMPORT = "make a shot log of it with hotwash import-tacview"
_EXPORT_XML = f"In Tacview, export the flight log as XML, and {_IMPORT}"
_OTHER_KINDS = (  # by suffix, or by how the file starts
    (".acmi", rb"\W*FileType=text/acmi", f"a Tacview ACMI recording, which holds no hits. {_EXPORT_XML}"),
    (None, rb"(?s)\W*(\?xml.*)?TacviewDebriefing", f"a Tacview flight log. First {_IMPORT}"),
    (None, rb"\W*(ISO time\W+Unix time|Mission Time\W+Primary)", f"a Tacview CSV export. {_EXPORT_XML}"),
    (None, rb"\xd0\xcf\x11\xe0", "an old .xls workbook, or has a password. Save it as .xlsx with none, or as CSV"),
    (".ods", rb"(?s)PK.*opendocument", "an OpenDocument (.ods) file. Save it as .xlsx or CSV"),
    (".xml", rb"(?i)\W*(\?xml |!DOCTYPE |html[ >])", "XML or HTML, not a table. Save it as .xlsx or CSV"),
)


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
        for text in cells.cat.categories.tolist():
            try:
                values.append(read(text))
            except HotwashError as error:
                values.append(None)
                refused[text] = str(error)
        self.refuse(column, refused)
        return np.array(values, dtype=dtype)[cells.cat.codes.to_numpy()]

    def refuse(self, column: str, reasons: dict[str, str]) -> None:
        """Add a fault for each cell of a column whose text is among `reasons`."""

        def message(row: pd.Series) -> str:
            text = row["text"]
            return f"column {column}: {quoted(text) if text else 'the cell'} {_spoilt(text) or reasons[text]}"

        if reasons:
            bad = self.cells[column][self.cells[column].isin(list(reasons))]
            self.faults.add_rows(pd.DataFrame({"file": self.file, "row": bad.index, "text": bad.to_numpy()}), message)


def read_table(source: Source, layout: Layout, faults: Faults, sheet: str | None = None) -> Table:
    """Read the table that `layout` describes. Title rows above its header, and blank rows, are passed over."""
    name, held_back = source.name, False
    for suffix, start, what in _OTHER_KINDS:
        if PurePath(name).suffix.lower() == suffix or re.match(start, source.data[:400]):
            raise HotwashError(f"{name} is {what}")
    if is_workbook := source.data.startswith(b"PK\3\4"):
        from hotwash.trial import workbook

        rows = workbook.rows_of(source, layout, sheet)
    else:
        text, held_back = source.finished_text()
        if delimited.surely_over(text, layout.most_rows + TOP):
            raise layout.too_long(name)
        rows = delimited.rows_of(name, text)

    def tidy(text: str) -> str:
        return text.strip() if is_workbook else delimited.unguarded(text.strip())

    top = list(islice(rows, TOP))
    if not (header := layout.header(top)):
        raise layout.no_header(name, top)
    below = [row for row in top if row[0] > header[0]]
    width = max(len(cells) for _, cells in [header, *below]) if is_workbook else 0
    headings = [tidy(cell.lstrip(MERGED + DATE)) for cell in header[1]] + [""] * (width - len(header[1]))
    names = layout.names(name, (header[0], headings))
    numbers, columns = _columns(name, chain(below, rows), len(names), layout, faults)
    cells, dated = {}, {}
    for column, heading, (codes, texts) in zip(names, headings, columns, strict=True):
        if is_workbook:
            merging = column in layout.merging
            texts = [text.removeprefix(MERGED) if merging or not text.startswith(MERGED) else "" for text in texts]
        dated[column] = [text.removeprefix(DATE) for text in texts if text.startswith(DATE)]
        texts = [tidy(text.removeprefix(DATE)) for text in texts]
        if heading or any(texts):
            cells[column] = first_spellings(codes, texts, typed.as_seen if column in layout.columns else str)
    table = Table(name, pd.DataFrame(cells, index=numbers), faults, held_back)
    for column in filter(layout.columns.__contains__, cells):
        dates = [] if column in layout.times else dated[column]
        reasons = dict.fromkeys(dates, "was made a date by Excel. Format the column as Text, and type it again")
        table.refuse(column, reasons | {text: "" for text in cells[column].categories.tolist() if _spoilt(text)})
    return table


def first_spellings(codes: NDArray[Any], texts: Sequence[str], key: Callable[[str], str]) -> pd.Categorical:
    """The column `texts[codes]`, where texts of equal `key` are all spelt as the first. A code of −1 is missing."""
    same = pd.factorize(np.array(list(map(key, texts)), dtype=object))[0]
    firsts = pd.Index([texts[at] for at in np.unique(same, return_index=True)[1]], dtype=str)
    return pd.Categorical.from_codes(np.append(same, -1)[codes], firsts)


def _spoilt(text: str) -> str:
    """Why a cell holds no value at all, if so."""
    if text == UNCALCULATED:
        return "is a formula with no saved value. Open the workbook in Excel, and save it"
    return "is an error cell. Mend its formula, or type the value" if _ERROR.fullmatch(text) else ""


def _columns(
    name: str, rows: Iterator[Row], width: int, layout: Layout, faults: Faults
) -> tuple[list[int], list[tuple[NDArray[np.int32], list[str]]]]:
    """The rows' numbers, and each column as codes into its distinct texts. Few rows are held at a time."""
    numbers: list[int] = []
    texts: list[dict[str, int]] = [{} for _ in range(width)]
    codes = [[np.array([], np.int32)] for _ in range(width)]
    too_wide = []
    while batch := list(islice(rows, 500)):
        numbers += [number for number, _ in batch]
        if len(numbers) > layout.most_rows:
            raise layout.too_long(name)
        too_wide += [number for number, cells in batch if len(cells) > width and "".join(cells[width:]).strip()]
        columns = zip_longest([""] * width, *(cells for _, cells in batch), fillvalue="")
        for seen, coded, column in zip(texts, codes, columns, strict=False):
            coded.append(np.array([seen.setdefault(text, len(seen)) for text in column[1:]], np.int32))
    if too_wide:
        cure = "more cells than the header has. Give every column a heading, and put quotes round text with a comma"
        faults.add_rows(pd.DataFrame({"file": name, "row": too_wide}), lambda _: cure)
    return numbers, [(np.concatenate(coded), list(seen)) for coded, seen in zip(codes, texts, strict=True)]

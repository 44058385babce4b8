"""Finding a table's header, and what each of its columns is called in Hotwash."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial.faults import quoted

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

TOP = 50
"""The header is among this many rows that are not blank."""

DATE = "\uffff"
"""Starts the text of a workbook's date or time cell. XML cannot hold this character."""
MERGED = "\ufffe"
"""Starts the text of a workbook's cell that is merged into the one above. XML cannot hold this either."""
UNCALCULATED = "#FORMULA!"
"""The text of a workbook's formula that was saved without its value."""


def key(heading: str) -> str:
    """`P(kill)`, `p_kill` and `P Kill` are one heading."""
    return re.sub(r"[\W_]", "", heading.casefold()) or heading.strip()


def unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += " (log)"
    return name


@dataclass(frozen=True)
class Layout:
    """What a caller wants of a table."""

    columns: Mapping[str, Sequence[str]]
    """Each wanted column, with the other headings that it goes by."""
    needed: Sequence[Sequence[str]]
    """The header is the first row that has all the columns of one of these sets."""
    rows: str
    """What its rows are, such as "shots". A workbook's sheet of this name is the table."""
    most_rows: int
    times: Sequence[str] = ()
    """The wanted columns whose cells may be dates or times."""
    own: Mapping[str, str] | None = None
    """The user's heading for a wanted column, which wins over any other. None where `[columns]` does not apply."""
    merging: Sequence[str] = ()
    """The wanted columns where a merged cell serves every row that it spans. Elsewhere it serves the first."""

    @cached_property
    def _known(self) -> dict[str, str]:
        usual = {key(each): name for name, others in self.columns.items() for each in (name, *others)}
        return usual | {key(heading): name for name, heading in (self.own or {}).items()}

    def _found(self, row: Row) -> set[str]:
        return {self._known[each] for each in map(key, row[1]) if each in self._known}

    def header(self, top: Sequence[Row]) -> Row | None:
        return next((row for row in top if any(map(self._found(row).issuperset, self.needed))), None)

    @property
    def _or_own(self) -> str:
        return "" if self.own is None else ", or give your headings under [columns] in trial.toml"

    def too_long(self, file: str) -> HotwashError:
        return HotwashError(f"{file} is over the limit of {self.most_rows:,} {self.rows}")

    def no_header(self, file: str, top: Sequence[Row]) -> HotwashError:
        if not top:
            return HotwashError(f"{file} is empty. Its first row should name the columns")
        number, cells = max(top, key=lambda row: len(self._found(row)))
        return HotwashError(
            f"{file} needs the columns {'; or '.join(map(', '.join, self.needed))}. Row {number} has "
            f"{', '.join(map(quoted, cells[:30]))}. Rename them{self._or_own}"
        )

    def names(self, file: str, header: Row) -> list[str]:
        """A name for each column: Hotwash's if it is wanted, and otherwise its own in lower case."""
        number, headings = header
        if len(headings) > limits.COLUMNS:
            raise HotwashError(f"{file} is over the limit of {limits.COLUMNS:,} columns")
        keys = list(map(key, headings))
        chosen = {name: key(heading) for name, heading in (self.own or {}).items() if key(heading) in keys}
        names: dict[str, str] = {}
        for place, (heading, each) in enumerate(zip(headings, keys, strict=True), start=1):
            name = self._known.get(each)
            if name is None:
                name = unused(heading.casefold() or f"column {place}", {*names, *self.columns})
            elif chosen.get(name, each) != each:
                name = unused(f"{heading.casefold()} (log)", names)
            elif name in names:
                raise HotwashError(
                    f"{file}, row {number}: two columns, {quoted(names[name])} and {quoted(heading)}, could be "
                    f"{name}. Rename one{self._or_own}"
                )
            names[name] = heading
        return list(names)

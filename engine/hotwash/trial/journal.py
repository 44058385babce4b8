"""A trial's journal: one append-only SQLite table of everything typed in the room.

The folder may be on a Windows share, so there is no write-ahead log and the path is plain, not a URI.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from hotwash.errors import HotwashError
from hotwash.trial.entries import Entry, Undo, parse_entry

FILE_NAME = "journal.sqlite"
VERSION = 1

_BUSY_SECONDS = 20
_TABLE = "CREATE TABLE entries (number INTEGER PRIMARY KEY, time TEXT NOT NULL, entry TEXT NOT NULL)"
_CURES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or cannot be reached",
    sqlite3.SQLITE_READONLY: "the folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the folder is read-only or has gone",
    sqlite3.SQLITE_BUSY: "another program has it locked",
}


@dataclass(frozen=True)
class Recorded:
    number: int
    time: str
    """ISO 8601, in the time zone where it was entered."""
    entry: Entry


@contextmanager
def _opened(folder: Path, verb: str) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as journal:
            yield journal
    except sqlite3.Error as error:
        cause = _CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, error)
        raise HotwashError(f"Cannot {verb} {path}: {cause}") from None


def _started(journal: sqlite3.Connection) -> bool:
    [version] = journal.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise HotwashError(f"{FILE_NAME} was written by a newer Hotwash. Upgrade to open it")
    return bool(version)


def _entries(journal: sqlite3.Connection) -> list[Recorded]:
    found = []
    for number, time, text in journal.execute("SELECT number, time, entry FROM entries ORDER BY number"):
        try:
            found.append(Recorded(number, time, parse_entry(json.loads(text))))
        except (ValueError, AttributeError):
            raise HotwashError(f"{FILE_NAME}: entry {number} is damaged, or is from a newer Hotwash") from None
    return found


def read(folder: Path) -> list[Recorded]:
    if not (folder / FILE_NAME).exists():
        return []
    with _opened(folder, "read") as journal:
        return _entries(journal) if _started(journal) else []


def last_number(folder: Path) -> int:
    """Changes with every entry, which a file's time and size need not."""
    if not (folder / FILE_NAME).exists():
        return 0
    with _opened(folder, "read") as journal:
        return (_started(journal) and journal.execute("SELECT max(number) FROM entries").fetchone()[0]) or 0


def append(folder: Path, entry: Entry, approve: Callable[[Sequence[Recorded], Recorded], Recorded]) -> Recorded:
    """Add an entry. It is on the disk when this returns.

    `approve` gets the entries so far and the new one, while no one else can write. It gives what to store, or raises.
    """
    with _opened(folder, "write to") as journal:
        journal.execute("PRAGMA synchronous = FULL")
        journal.execute("BEGIN IMMEDIATE")
        if not _started(journal):
            journal.execute(_TABLE)
            journal.execute(f"PRAGMA user_version = {VERSION}")
        before = _entries(journal)
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        new = approve(before, Recorded(before[-1].number + 1 if before else 1, now, entry))
        text = json.dumps(new.entry.model_dump(exclude_none=True))
        journal.execute("INSERT INTO entries VALUES (?, ?, ?)", (new.number, new.time, text))
        journal.execute("COMMIT")
        return new


def undone(records: Sequence[Recorded]) -> set[int]:
    """The numbers of the entries that do not stand. Undoing an undo puts its entry back."""
    numbers: set[int] = set()
    for record in reversed(records):
        if isinstance(record.entry, Undo) and record.number not in numbers:
            numbers.add(record.entry.number)
    return numbers

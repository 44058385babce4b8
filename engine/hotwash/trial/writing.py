"""Writing outputs: CSV that cannot start a formula, and files that are whole or absent."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from hotwash.errors import HotwashError

_BEFORE_FORMULA = re.compile(r"\s*(?='*[=+\-@])")


def _guarded(value: Any) -> Any:
    if isinstance(value, str) and (spaces := _BEFORE_FORMULA.match(value)):
        return f"{spaces[0]}'{value[spaces.end() :]}"
    return value


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """CSV with CRLF line ends. None is an empty cell.

    Text that a spreadsheet would take for a formula gets one apostrophe, after any leading space, tab or
    line end. The reader drops both.
    """
    out = io.StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in chain([columns], rows))
    return out.getvalue()


def write_output(path: Path, data: bytes, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Write all of a file or none of it. `force` replaces one that is there, unless it is among `inputs`."""
    draft = path.parent / f".hotwash-{os.urandom(16).hex()}"
    try:
        if path.exists():
            if not path.is_file():
                raise HotwashError(f"{path} is not a file. Give a file's name")
            if any(each.exists() and path.samefile(each) for each in inputs):
                raise HotwashError(f"{path} is one of the files being read. Give the output another name")
            if not force:
                raise HotwashError(f"{path} already exists. Give another name, or add --force to replace it")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not force:
            path.touch(exist_ok=False)  # another program may have taken the name meanwhile
        draft.replace(path)
    except OSError as error:
        raise HotwashError(f"Cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()

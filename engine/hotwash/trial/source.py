"""A file's bytes, and its text."""

import codecs
import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import chardet

from hotwash import limits
from hotwash.errors import HotwashError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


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
        return self._decoded(self.data)

    def finished_text(self) -> tuple[str, bool]:
        """The text that is ready to read, and whether an unfinished last line was left out of it."""
        data = self.data
        if self.unfinished:
            wide = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2], "ascii")
            data = data[: max(_after_last(data, end.encode(wide)) for end in "\r\n") or None]
        return self._decoded(data), len(data) < len(self.data)

    def _decoded(self, data: bytes) -> str:
        found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, no_match_encoding="cp1252")
        text = data.decode(found["encoding"] or "utf-8", errors="replace")
        if "\0" in text or text.count("\ufffd") > data.count("\ufffd".encode()):
            raise HotwashError(f"{self.name} is not text that Hotwash can read. Save it as CSV UTF-8, or as .xlsx")
        return text


def _after_last(data: bytes, character: bytes) -> int:
    at = data.rfind(character)
    while at > 0 and at % len(character):  # the halves of two other characters
        at = data.rfind(character, 0, at + 1)
    return at + len(character) if at >= 0 else 0


def load(path: Path, name: str) -> Source:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise HotwashError(f"{name} is over the limit of {limits.FILE_BYTES // 10**6} MB a file")
        return Source(name, path.read_bytes())
    except OSError as error:
        raise HotwashError(f"Cannot read {path}: {error.strerror}") from None


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size

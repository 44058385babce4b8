"""Which logs is something still writing? What is known of that lives in files, so that every tab agrees."""

import hashlib
import time
from dataclasses import replace
from pathlib import Path

from hotwash.trial.snapshot import Trial
from hotwash.trial.source import Source, load, stamp
from hotwash.trial.writing import write_output

_STILL_SECONDS = 2


class Growth:
    """A log is growing once it has been appended to since it was first seen, or since its run was last closed."""

    def __init__(self, shared: Path) -> None:
        self._shared = shared
        self._seen: dict[Path, str] = {}
        self._look_again = 0.0

    def _mark_file(self, path: Path) -> Path:
        return self._shared / f"{hashlib.sha256(bytes(path.resolve())).hexdigest()}.mark"

    def load(self, path: Path, name: str) -> Source:
        source, mark = load(path, name), self._mark_file(path)
        self._seen[path] = f"{len(source.data)} {source.sha256}"
        size, sha256 = mark.read_text().split() if mark.exists() else ("0", "")
        extends = hashlib.sha256(memoryview(source.data)[: int(size)]).hexdigest() == sha256
        if not extends:
            write_output(mark, self._seen[path].encode(), force=True)
        growing = extends and len(source.data) > int(size)
        ended = source.data.rstrip(b"\0").endswith((b"\n", b"\r"))
        written = (stamp(path) or (0, 0))[0] / 1e9
        if fresh := not ended and abs(time.time() - written) < _STILL_SECONDS:
            self._look_again = written + _STILL_SECONDS
        return replace(source, growing=growing, unfinished=fresh or (growing and not ended))

    def noted(self, trial: Trial) -> Trial:
        """The trial, marked `growing` if it has more shots than when any tab first read it."""
        first, shots = (
            self._mark_file(trial.path).with_suffix(".first"),
            sum(len(log.shots) for log in trial.logs.values()),
        )
        if not first.exists():
            write_output(first, str(shots).encode(), force=True)
        return replace(trial, growing=shots > int(first.read_text()))

    def close(self) -> None:
        """Take each log, as it was last read, to be complete so far."""
        for path, mark in self._seen.items():
            write_output(self._mark_file(path), mark.encode(), force=True)

    def stamp(self) -> object:
        files = [file for path in self._seen for file in (path, self._mark_file(path))]
        return list(map(stamp, files)), time.time() < self._look_again

"""The trial that a room has open, followed as its files change.

Each tab has its own kernel and its own `Desk`. What they share is in one scratch folder: which trial is open,
and which of its logs are growing.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from hotwash.errors import HotwashError
from hotwash.trial import journal, recording
from hotwash.trial.demo import DEMO
from hotwash.trial.growth import Growth
from hotwash.trial.reading import TrialFiles
from hotwash.trial.snapshot import Trial
from hotwash.trial.source import stamp
from hotwash.trial.writing import write_output

T = TypeVar("T")

_PLACE = "place.json"


def lay(shared: Path, path: Path | str | None, p_kill: float | None, home: Path) -> None:
    """Make `path` the trial that every desk on `shared` has open. New trials are suggested in `home`."""
    place = {"path": str(DEMO if path is None else Path(path).absolute()), "p_kill": p_kill, "home": str(home)}
    shared.mkdir(exist_ok=True)
    write_output(shared / _PLACE, json.dumps(place).encode(), force=True)


@dataclass(frozen=True)
class Trouble:
    since: datetime
    why: str


class Desk:
    def __init__(self, shared: Path) -> None:
        self.trial: Trial | None = None
        """The last that could be read."""
        self.trouble: Trouble | None = None
        """Why the files cannot be read now."""
        self._shared, self._place = shared, ""
        self._stamp: object = None
        self._scratch: object = None
        self._find()

    @classmethod
    def alone(cls, path: Path | str | None = None, p_kill: float | None = None) -> Self:
        """A desk that shares nothing with others but the trial's own files."""
        scratch = TemporaryDirectory(prefix="hotwash-")
        lay(Path(scratch.name), path, p_kill, Path.cwd())
        desk = cls(Path(scratch.name))
        desk._scratch = scratch
        return desk

    def _find(self) -> None:
        if (text := (self._shared / _PLACE).read_text(encoding="utf-8")) != self._place:
            place, self._place, self._growth = json.loads(text), text, Growth(self._shared)
            self.files = TrialFiles(Path(place["path"]), place["p_kill"], self._growth.load)
            self._home = Path(place["home"])

    def _stamps(self) -> object:
        files = self.files
        logs = [(each.path, stamp(files.folder / each.path)) for each in files.logs(files.settings())]
        entries = journal.last_number(files.folder) if recording.has_journal(files) else 0
        return (
            self._place,
            stamp(files.settings_file),
            logs,
            files.studies(files.settings()),
            entries,
            self._growth.stamp(),
        )

    def refresh(self) -> bool:
        """Read the trial again if any of its files has changed, and say whether there is anything new to show."""
        before = self.trial, self.trouble
        try:
            self._find()
            stamps, self._stamp = self._stamp, None
            self._stamp = self._stamps()
            if self._stamp != stamps:
                trial = self._growth.noted(self.files.read())
                self.trial = self.trial if self.trial and self.trial.revision == trial.revision else trial
                self.trouble = None
        except (HotwashError, OSError) as error:
            self.trouble = Trouble(self.trouble.since if self.trouble else datetime.now(), str(error))
            if isinstance(error, OSError) or isinstance(error.__context__, OSError):
                self._stamp = None  # a file that was locked may open next time, unchanged
        return (self.trial, self.trouble) != before

    def close_runs(self) -> None:
        self._growth.close()

    @property
    def keep_in(self) -> str:
        """Where the trial could be kept, if it has no folder of its own yet."""
        if recording.has_journal(self.files):
            return ""
        name = f"{self.files.path.stem if self.files.lone_log else 'hotwash'}-trial"
        folders = (self._home / (name if copy == 1 else f"{name}-{copy}") for copy in count(1))
        return str(next(folder for folder in folders if not folder.exists()))

    def write(self, work: Callable[[TrialFiles], T], keep_in: str, *, leave_demo: bool = False) -> T:
        """Do `work` on the trial's files. The demo or a lone log first becomes a trial in the folder `keep_in`."""
        self._find()
        if recording.has_journal(self.files):
            return work(self.files)
        if not keep_in.strip():
            raise HotwashError("Name a folder to keep the trial in")
        folder = self._home / Path(keep_in.strip().strip('"')).expanduser()
        with recording.kept(self.files, folder, leave_demo=leave_demo) as files:
            done = work(files)
        lay(self._shared, folder, None, self._home)
        return done

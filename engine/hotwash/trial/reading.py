"""A trial's files, put together: its settings, its logs and its journal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial import entries, journal
from hotwash.trial.amend import amended, shows_arrival
from hotwash.trial.cells import SIDES
from hotwash.trial.demo import DEMO
from hotwash.trial.faults import Faults
from hotwash.trial.history import history
from hotwash.trial.journal import Recorded
from hotwash.trial.log import TYPED, Log, log_of_rows, read_one
from hotwash.trial.repeats import refuse_repeats
from hotwash.trial.scoring import ready
from hotwash.trial.settings import FILE_NAME, LogSettings, Settings, read_settings
from hotwash.trial.snapshot import Trial
from hotwash.trial.source import Source, load, stamp
from hotwash.trial.study import Study


def read_log(path: str | PathLike[str]) -> pd.DataFrame:
    """Read a shot log, or a whole trial with its journal applied, as a row for each shot.

    Runs and sides come in order of first appearance, and each one's shots in order of `time`. Beside the
    log's own columns are `file` and `row`, where the shot was read; `p_kill` and `targets`, filled from the
    trial's settings where the log has none; `ordered`, false for a tally; and `arriving`, the share of shots
    that P_kill applies to, which is empty where nothing says whether every miss was a roll.

    Raises `HotwashError` with every fault, by file and row.
    """
    return TrialFiles(Path(path)).read(need_p_kill=False).shots


def open_trial(path: str | PathLike[str] | None = None, p_kill: float | None = None) -> Trial:
    """Read a trial's folder or a lone log, or with no path the synthetic demo."""
    return TrialFiles(DEMO if path is None else Path(path), p_kill).read()


@dataclass
class TrialFiles:
    """Reads a trial as often as asked, parsing again only the logs that have changed."""

    path: Path
    p_kill: float | None = None
    load: Callable[[Path, str], Source] = load
    _parsed: dict[str, tuple[object, Log]] = field(default_factory=dict)
    _studies: dict[str, Study] = field(default_factory=dict)

    @property
    def lone_log(self) -> bool:
        return not self.path.is_dir() and self.path.suffix.lower() != ".toml"

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def settings_file(self) -> Path:
        return self.path / FILE_NAME if self.path.is_dir() else self.path

    def settings(self) -> Settings:
        if self.lone_log:
            return Settings(title=self.path.name)
        if self.path.is_dir() and not self.settings_file.exists():
            raise HotwashError(f"{self.path} has no {FILE_NAME}. Give a trial's folder, or a shot log itself")
        return read_settings(self.settings_file)

    def logs(self, settings: Settings) -> list[LogSettings]:
        return [LogSettings(path=self.path.name)] if self.lone_log else settings.logs_in(self.folder)

    def studies(self, settings: Settings) -> dict[str, Study]:
        now = {} if self.lone_log else settings.studies.files_in(self.folder)
        known = {(study.path, study.stamp): study for study in self._studies.values()}
        self._studies = {key: known.get((path, stamp(path))) or Study(path, stamp(path)) for key, path in now.items()}
        return self._studies

    def read(self, records: Sequence[Recorded] | None = None, *, need_p_kill: bool = True) -> Trial:
        """`records` stands in for the journal, to try an entry before it is kept."""
        if records is None:
            settings, records, hashes = self._own()
        else:  # the journal is being written, and closing a second handle on it would drop SQLite's lock
            settings, hashes = self.settings(), {}
        faults = Faults()
        gone = journal.undone(records)
        standing = [record.entry for record in records if record.number not in gone]
        opened = {entry.file: entry.p_kill for entry in standing if isinstance(entry, entries.OpenedLog)}
        wanted = {name: LogSettings(path=name) for name in opened} | {each.path: each for each in self.logs(settings)}
        names = sorted(wanted, key=lambda name: name in opened)
        logs = {name: self._log(wanted[name], settings, faults) for name in names}
        refuse_repeats(list(logs.values()))
        logs[TYPED] = log_of_rows(_typed_rows(records, gone), settings, faults)
        settings = _with_answers(settings, standing)
        amendments = [entry for entry in standing if isinstance(entry, entries.Amendment)]
        parts = {name: amended(log, amendments) for name, log in logs.items()}
        showing = {side: [name for name in logs if shows_arrival(logs[name], parts[name], side)] for side in SIDES}
        for name, part in parts.items():
            parts[name] = _arriving(part, [side for side in SIDES if name in showing[side]], settings, faults)
        for name, p_kill in opened.items():
            parts[name] = parts[name].fillna({"p_kill": np.nan if p_kill is None else p_kill})
        shots, places, renamed = _joined(logs, parts)
        saved = {entry.name: entry.value for entry in standing if isinstance(entry, entries.Saved)}
        shots = ready(shots, self.p_kill, faults, need_p_kill=need_p_kill)
        changes = history(records, logs, renamed)
        last = next((entry for entry in reversed(standing) if isinstance(entry, entries.TypedRun)), None)
        content = tuple((log.name, log.sha256, log.growing, log.table.held_back) for log in logs.values())
        studies = self.studies(settings)
        revision = (*studies.items(), self.path, settings.model_dump_json(), content, len(records), *hashes.values())
        return Trial(
            self.path,
            settings,
            shots,
            self.p_kill,
            logs,
            places,
            renamed,
            changes,
            saved,
            last,
            showing,
            hashes,
            studies,
            revision,
        )

    def own_files(self) -> dict[str, Path]:
        """The trial's files other than its logs, by what they are."""
        return {} if self.lone_log else {"Settings": self.settings_file, "Journal": self.folder / journal.FILE_NAME}

    def _own(self) -> tuple[Settings, list[Recorded], dict[str, str]]:
        """The settings and the journal, with the hashes of the very files that they came from."""
        while True:
            hashes = self._hashes()
            settings, records = self.settings(), [] if self.lone_log else journal.read(self.folder)
            if hashes == self._hashes():
                return settings, records, hashes

    def _hashes(self) -> dict[str, str]:
        return {name: load(path, path.name).sha256 for name, path in self.own_files().items() if path.exists()}

    def _log(self, own: LogSettings, settings: Settings, faults: Faults) -> Log:
        source = self.load(self.folder / own.path, own.path)
        key = (source.sha256, source.growing, source.unfinished, own, settings)
        if (known := self._parsed.get(own.path)) and known[0] == key:
            return known[1]
        log = read_one(source, settings, own, faults)
        if not faults:
            self._parsed[own.path] = key, log
        return log


def _typed_rows(records: Sequence[Recorded], gone: set[int]) -> dict[int, dict[str, str]]:
    """Undone runs keep their row numbers, so that those of the others never move."""
    runs = [(each.number, each.entry) for each in records if isinstance(each.entry, entries.TypedRun)]
    rows = [(number, row) for number, run in runs for row in run.rows()]
    return {at: row for at, (number, row) in enumerate(rows, start=1) if number not in gone}


def _with_answers(settings: Settings, standing: Sequence[entries.Entry]) -> Settings:
    """What the room was told of each side's P_kill, where `trial.toml` is silent."""
    answers = {entry.side: entry for entry in standing if isinstance(entry, entries.CoversAnswer)}
    return settings.model_copy(
        update={
            name: side.model_copy(update=answers[name].model_dump(include={"covers", "p_intercept"}))
            for name, side in settings.sides.items()
            if name in answers and not (side.covers or side.p_intercept)
        }
    )


def _arriving(shots: pd.DataFrame, showing: Sequence[str], settings: Settings, faults: Faults) -> pd.DataFrame:
    """Say, for one log, whether each side's misses are known to be rolls. For the sides `showing`, it tells."""
    arriving = np.full(len(shots), np.nan)
    for name, side in settings.sides.items():
        mine = (shots["side"] == name).to_numpy()
        never_arrived = mine & (shots["outcome"] == "no-intercept").to_numpy()
        if side.covers == "whole-flight":
            faults.add_rows(
                shots[never_arrived],
                lambda row: (
                    f'column outcome: "no-intercept", but {row["side"]}\'s P_kill is said to cover the whole '
                    'flight. Write miss, or set covers = "end-game"'
                ),
            )
        if name in showing:
            arriving[mine] = 1
        elif side.covers or side.p_intercept:
            arriving[mine] = side.p_intercept or 1
    return shots.assign(
        arriving=np.where(shots["arriving"].isna(), arriving, shots["arriving"]) if "arriving" in shots else arriving
    )


def _joined(
    logs: dict[str, Log], parts: dict[str, pd.DataFrame]
) -> tuple[pd.DataFrame, np.ndarray, dict[tuple[str, str], str]]:
    """All the shots, each one's place in its log, and new names for the runs whose name is in two logs."""
    if sum(map(len, parts.values())) > limits.SHOTS:
        raise HotwashError(f"The trial is over the limit of {limits.SHOTS:,} shots")
    runs = pd.concat(pd.DataFrame({"file": log.name, "run": list(log.shots["run"].unique())}) for log in logs.values())
    renamed = {(file, run): f"{run} ({file})" for file, run in runs[runs["run"].duplicated(keep=False)].to_numpy()}
    for name in {file for file, _ in renamed}:
        names = {run: shown for (file, run), shown in renamed.items() if file == name}
        run = parts[name]["run"].astype(object)
        parts[name] = parts[name].assign(run=run.map(names).fillna(run))
    shots = pd.concat([part for part in parts.values() if len(part)] or [parts[TYPED]])
    shots = shots.astype(dict.fromkeys(("run", "side", "outcome", "file"), "category"))
    return shots.reset_index(drop=True), shots.index.to_numpy(), renamed

"""What an export was made from, and by what."""

from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from hotwash.trial import journal
from hotwash.trial.anonymise import anonymised
from hotwash.trial.log import TYPED
from hotwash.trial.reading import TrialFiles
from hotwash.trial.snapshot import Trial
from hotwash.trial.table import load


@dataclass(frozen=True)
class Provenance:
    facts: dict[str, str]
    hashes: dict[str, str]
    """Each input's SHA-256, by its name."""


def _settings_and_journal(trial: Trial) -> list[Path]:
    files = TrialFiles(trial.path)
    return [] if files.lone_log else [files.settings_file, files.folder / journal.FILE_NAME]


def own_files(trial: Trial) -> list[Path]:
    """The files that the trial is read from."""
    folder = TrialFiles(trial.path).folder
    return [*_settings_and_journal(trial), *(folder / name for name in trial.logs if name != TYPED)]


def prepared(trial: Trial, anonymise: bool) -> tuple[Trial, Provenance]:
    """The trial as it is to be shown, and where it came from."""
    shown = anonymised(trial) if anonymise else trial
    hashes = {}
    for name, path in zip(("Settings", "Journal"), _settings_and_journal(trial), strict=False):
        if path.exists():
            hashes[name] = load(path, path.name).sha256
    hashes |= {f"Log {name}": log.sha256 for name, log in shown.logs.items() if name != TYPED}
    facts = {
        "Made by": f"Hotwash {version('hotwash')}",
        "Made at": datetime.now().astimezone().isoformat(" ", "seconds"),
        "Call signs": "replaced by aliases" if anonymise else "as logged",
    }
    return shown, Provenance(facts, hashes)

"""What an export was made from, and by what."""

from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from hotwash.trial.anonymise import anonymised
from hotwash.trial.log import TYPED
from hotwash.trial.reading import TrialFiles
from hotwash.trial.snapshot import Trial


@dataclass(frozen=True)
class Provenance:
    facts: dict[str, str]
    hashes: dict[str, str]
    """Each input's SHA-256, by its name."""


def own_files(trial: Trial) -> list[Path]:
    """The files that the trial is read from."""
    files = TrialFiles(trial.path)
    logs = [files.folder / name for name in trial.logs if name != TYPED]
    return [*files.own_files().values(), *logs, *(study.path for study in trial.studies.values())]


def prepared(trial: Trial, anonymise: bool) -> tuple[Trial, Provenance]:
    """The trial as it is to be shown, and where it came from."""
    shown = anonymised(trial) if anonymise else trial
    hashes = dict(trial.hashes) | {f"Log {name}": log.sha256 for name, log in shown.logs.items() if name != TYPED}
    hashes |= {f"Study {each.name}": each.source.sha256 for each in shown.studies.values() if each.path.is_file()}
    facts = {
        "Made by": f"Hotwash {version('hotwash')}",
        "Made at": datetime.now().astimezone().isoformat(" ", "seconds"),
        "Call signs": "replaced by aliases" if anonymise else "as logged",
    }
    return shown, Provenance(facts, hashes)

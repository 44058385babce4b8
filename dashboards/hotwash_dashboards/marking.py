"""The marking that stands at the top and bottom of every screen, image and page."""

from hotwash.trial.settings import COLOURS
from hotwash.trial.snapshot import Trial


def marking(trial: Trial | None, public: bool = False) -> tuple[str, str]:
    """Its text and its colour."""
    if public:
        return "Public server: synthetic data only", COLOURS["orange"]
    if trial and trial.settings.marking.strip():
        return trial.settings.marking, trial.settings.marking_colour
    return "MARKING NOT SET", COLOURS["grey"]

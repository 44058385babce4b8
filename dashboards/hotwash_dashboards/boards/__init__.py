"""The boards. Each is a module with a model `Inputs` and a pure function `page(trial, inputs) -> Page`."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from hotwash.errors import HotwashError

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial
    from hotwash_dashboards.inputs import BoardInputs
    from hotwash_dashboards.page import Page


class BoardModule(Protocol):
    Inputs: "type[BoardInputs]"

    def page(self, trial: "Trial", inputs: "BoardInputs") -> "Page": ...


class Saving(Protocol):
    """A board whose pages record `saved` entries."""

    def to_save(self, trial: "Trial", name: str, value: dict[str, Any]) -> dict[str, Any]:
        """Check the entry's value, which holds its form's fields too, and give the JSON to keep in `trial.saved`."""


class Downloading(Protocol):
    """A board whose pages offer files."""

    def download(self, trial: "Trial", inputs: "BoardInputs", file: str) -> bytes: ...


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    question: str
    study: bool = False
    """Listed under "Studies". Only a tab's kernel draws it, since it may start slow work."""

    @property
    def module(self) -> BoardModule:
        """Loaded when first shown, so that one board never slows the launch of another."""
        return cast(BoardModule, import_module(f"{__name__}.{self.name}"))


BOARDS = (
    Board("runs", "Runs", "How lucky was each run?"),
    Board("odds", "Odds", "Will these missiles kill that many targets?"),
    Board("regions", "Regions", "Where should a run stand as its shots go?"),
    Board("streaks", "Streaks", "How likely is a streak?"),
    Board("unlucky", "How unlucky?", "How unlucky were my shots?"),
    Board("loadouts", "Loadouts", "What risk does each loadout run?"),
    Board("tactics", "Tactics", "Which tactic earns more intercepts?"),
    Board("experts", "Experts", "What should P_kill be?", study=True),
    Board("validation", "Validation", "Does the model match its referent?", study=True),
    Board("raters", "Raters", "Can we trust the assessors?", study=True),
    Board("drivers", "Drivers", "What decides success?", study=True),
)


def find_board(name: str) -> Board:
    for board in BOARDS:
        if board.name == name:
            return board
    raise HotwashError(f'There is no board "{name}". Choose from: {", ".join(each.name for each in BOARDS)}')

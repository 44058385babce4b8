"""What one tab is showing: a board, and each board's inputs."""

from collections.abc import Mapping
from typing import Any

from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import BOARDS, find_board
from hotwash_dashboards.inputs import BoardInputs
from hotwash_dashboards.page import Page, Set


class Tab:
    def __init__(self) -> None:
        self.board = BOARDS[0]
        self.trial: Trial | None = None
        """The snapshot on screen, which is the one that the user's next event is about."""
        self._typed: dict[str, dict[str, Any]] = {}
        self._held: Mapping[str, Any] = {}

    @property
    def typed(self) -> dict[str, Any]:
        """The board's inputs as they were typed, so that a slip can be shown and mended."""
        return self._typed.setdefault(self.board.name, {})

    def inputs(self, changes: Mapping[str, Any] | None = None) -> BoardInputs:
        model = self.board.module.Inputs
        return model.parse(self.typed if changes is None else model.changed(self.typed, changes))

    def set(self, event: Set) -> None:
        if event.board:
            self.board = find_board(event.board)
        changes = event.inputs
        if event.append:
            changes = {name: f"{self.typed.get(name, '')}{more}" for name, more in changes.items()}
        self._typed[self.board.name], self._held = self.board.module.Inputs.changed(self.typed, changes), {}

    def page(self, trial: Trial) -> Page:
        """When the trial changes, the presenter stays on what is being shown, for as long as it exists."""
        held = self._held if trial is not self.trial else {}
        self.trial, self._held = trial, {}
        self.typed.update(held)
        try:
            page = self.board.module.page(trial, self.inputs())
        except HotwashError:
            if not held:
                raise
            for name in held:
                del self.typed[name]
            return self.page(trial)
        self._held = page.held
        return page

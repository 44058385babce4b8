"""A frame: a page with the room round it, as HTML and figures for the browser."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hotwash.trial.desk import Desk
from hotwash_dashboards import html
from hotwash_dashboards.boards import BOARDS, Board
from hotwash_dashboards.inputs import Shown
from hotwash_dashboards.marking import marking
from hotwash_dashboards.page import Button, Page, Set
from hotwash_dashboards.room import actions


@dataclass(frozen=True)
class Screen:
    desk: Desk
    board: Board
    typed: Mapping[str, Any]
    public: bool
    notice: str

    def _link(self, board: Board) -> Button:
        return Button(board.title, Set({}, board.name), board == self.board)

    def frame(self, page: Page, *, refused: bool = False, controls: bool = True) -> dict[str, Any]:
        trial = self.desk.trial
        unread = [log.name for log in trial.logs.values() if log.table.held_back] if trial else []
        markup = html.render(
            "room.html",
            page=page,
            refused=refused,
            live={"keep_in": self.desk.keep_in},
            board=self.board,
            boards=[self._link(each) for each in BOARDS if not each.study],
            studies=[self._link(each) for each in BOARDS if each.study],
            controls=self.board.module.Inputs.shown(trial, self.typed, page.chosen) if trial and controls else [],
            choice=_choice,
            actions=actions.buttons(trial, public=self.public) if controls else [],
            notice=f"The last line of {unread[0]} has no line end, so it is not read yet." if unread else self.notice,
            trouble=self.desk.trouble if trial else None,
            title=trial.settings.title if trial else "",
            marking=marking(trial, self.public),
        )
        return {"html": markup.strip(), "figures": html.figures(page)}


def _choice(control: Shown, value: str, label: str) -> Button:
    return Button(label, Set({control.name: value}), picked=value == control.text)

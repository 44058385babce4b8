"""What one tab is showing, and the one dispatcher that changes it. Only this writes to a trial."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, cast
from urllib.parse import parse_qsl

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.trial import entries, recording
from hotwash.trial.desk import Desk
from hotwash.trial.log import TYPED
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import BOARDS, Downloading, Saving, find_board, phrases
from hotwash_dashboards.page import Notes, Page, Set
from hotwash_dashboards.room import actions
from hotwash_dashboards.room.screen import Screen
from hotwash_dashboards.wording import sentence

log = logging.getLogger("hotwash")

Event = Mapping[str, Any]

_NOT_INPUTS = ("token", "theme", "template")


def opening(query: str, board: str | None = None, inputs: Mapping[str, Any] = {}) -> Event:
    """The event that opens a tab. What its URL says comes first, less the token and what Voila reads."""
    asked = {name: value for name, value in parse_qsl(query, keep_blank_values=True) if name not in _NOT_INPUTS}
    return {"kind": "set", "board": asked.pop("board", board), "inputs": {**inputs, **asked}}


def _reason(error: Exception) -> str:
    if isinstance(error, HotwashError):
        return str(error)
    log.error("Hotwash hit a fault of its own", exc_info=error)
    return f"Hotwash hit a fault of its own.\n{type(error).__name__}: {error}"


def _refusal(reason: str) -> Page:
    lines = reason.split("\n")
    if len(lines) == 1 and len(reason) <= 200:
        return Page(f"{reason.rstrip('.')}.")
    return Page("This cannot be used as it stands.", body=Notes(lines))


class Session:
    def __init__(self, desk: Desk, *, public: bool = False):
        self.desk, self.public = desk, public
        self.board = BOARDS[0]
        self.typed: dict[str, dict[str, Any]] = {}
        """Each board's inputs as they were typed, so that a slip can be shown and mended."""
        self.downloads: list[tuple[str, bytes]] = []
        """Files that are ready for the browser to save."""
        self._shown: Trial | None = None
        self._held: Mapping[str, Any] = {}
        self._notice = ""

    def follow(self) -> dict[str, Any] | None:
        """A new frame, if the trial's files have changed."""
        try:
            return self._frame() if self.desk.refresh() else None
        except Exception as error:
            return self._frame(_reason(error))

    def dispatch(self, events: Sequence[Event], upload: bytes | None = None) -> dict[str, Any]:
        """Apply the events, and give the frame to draw. An entry's outcome is in the frame's `reply`."""
        self._notice, refusal, reply = "", "", {}
        for event in events:
            plain = event["kind"] == "set" and "values" not in event
            try:
                if not self.desk.trial:
                    self.desk.refresh()
                if plain:
                    self._set(Set(event["inputs"], event.get("board"), event.get("append", False)))
                else:
                    self._act(event, upload)
                    reply = {"reply": {"error": ""}}
            except Exception as error:
                if plain:
                    refusal = _reason(error)
                else:
                    reply = {"reply": {"error": _reason(error)}}
        return self._frame(refusal) | reply

    def _set(self, event: Set) -> None:
        if event.board:
            self.board = find_board(event.board)
        values = self.typed.get(self.board.name, {})
        changes = {name: values.get(name, "") + new if event.append else new for name, new in event.inputs.items()}
        self.typed[self.board.name] = self.board.module.Inputs.changed(values, changes)
        self._held = {}

    def _act(self, event: Event, upload: bytes | None) -> None:
        trial, values = self._shown, dict(event.get("values", {}))
        if not trial:
            raise HotwashError("The trial cannot be read")
        keep_in, had_journal = values.pop("keep_in", ""), not self.desk.keep_in
        match event.get("action", event["kind"]):
            case "set":
                inputs, module = {**event["inputs"], **values}, self.board.module
                module.page(trial, module.Inputs.parse(module.Inputs.changed(self.typed[self.board.name], inputs)))
                self._set(Set(inputs))
            case "download":
                board = cast(Downloading, self.board.module)
                shown = self.board.module.Inputs.parse(self.typed[self.board.name])
                self.downloads.append((event["file"], board.download(trial, shown, event["file"])))
            case "record" if event["entry"]["kind"] == "saved":
                name, value = event["entry"]["name"], {**event["entry"].get("value", {}), **values}
                self._record(
                    entries.Saved(name=name, value=cast(Saving, self.board.module).to_save(trial, name, value)), keep_in
                )
            case "export":
                self._export(trial, values)
            case "close":
                self.desk.close_runs()
                self._set(actions.showing(next(reversed(trial.in_progress), None)))
            case "open":
                self._open(values, upload, keep_in)
            case _:
                self._record(recording.entry_for(trial, {**event["entry"], **values}), keep_in)
        self.desk.refresh()
        if then := event.get("then"):
            self._set(Set(then["inputs"], then["board"]))
        if not had_journal and not self.desk.keep_in:
            self._notice = f'Kept. Next time: hotwash serve "{self.desk.files.folder}"'

    def _record(self, entry: entries.Entry, keep_in: str) -> None:
        kept = self.desk.write(lambda files: recording.record(files, entry), keep_in)
        self._notice = "Saved in the journal."
        if isinstance(kept, entries.TypedRun):
            self._set(actions.showing(kept.run))
            self._notice = f"{sentence(phrases.run_name(kept.run))} is saved in the journal."

    def _open(self, values: Mapping[str, str], upload: bytes | None, keep_in: str) -> None:
        if self.public:
            raise HotwashError("Opening a log is off on a public server")
        cells, p_kill = values.get("cells", ""), values.get("p_kill", "").strip()
        if (upload is None) == (not cells.strip()):
            raise HotwashError("Choose a file or paste cells" + ("" if upload is None else ", not both"))
        name, data = (
            ("pasted.tsv", cells.rstrip("\r\n").encode() + b"\n") if upload is None else (values["file"], upload)
        )
        try:
            fallback = typed.probability(p_kill) if p_kill else None
        except HotwashError as error:
            raise HotwashError(f'P_kill: "{p_kill}" {error}') from None
        self.desk.write(lambda files: recording.add_log(files, name, data, fallback), keep_in, leave_demo=True)
        self.desk.refresh()
        if trial := self.desk.trial:
            runs = (run for run in reversed(trial.runs.index) if trial.log_of(run) != TYPED)
            self._set(actions.showing(next(runs, None)))
        self._notice = f"{name} is added to the trial."

    def _export(self, trial: Trial, values: Mapping[str, str]) -> None:
        from hotwash_dashboards.export.briefing import briefing
        from hotwash_dashboards.export.tables import workbook
        from hotwash_dashboards.marking import marking

        anonymise, marked = bool(values.get("anonymise")), marking(trial, self.public)
        if values.get("what") == "xlsx":
            self.downloads.append(("hotwash-runs.xlsx", workbook(trial, anonymise=anonymise, marking=marked)))
        else:
            text = briefing(trial, anonymise=anonymise, marking=marked)
            self.downloads.append(("hotwash-briefing.html", text.encode()))

    def _page(self, trial: Trial) -> Page:
        """When the trial changes, the presenter stays on what is being shown, for as long as it exists."""
        module, values = self.board.module, self.typed.setdefault(self.board.name, {})
        if trial is not self._shown and self._held:
            values.update(self._held)
            try:
                return module.page(trial, module.Inputs.parse(values))
            except HotwashError:
                for name in self._held:
                    del values[name]
        return module.page(trial, module.Inputs.parse(values))

    def _frame(self, refusal: str = "") -> dict[str, Any]:
        """Whatever goes wrong takes the place of the result."""
        trial, trouble = self.desk.trial, self.desk.trouble
        refusal = refusal or (trouble.why if trouble and not trial else "")
        screen = Screen(self.desk, self.board, self.typed.setdefault(self.board.name, {}), self.public, self._notice)
        try:
            if trial and not refusal:
                page = self._page(trial)
                self._held = page.held
                return screen.frame(page)
        except Exception as error:
            refusal = _reason(error)
        finally:
            self._shown = trial
        self._held = {}
        return screen.frame(_refusal(refusal), refused=True)

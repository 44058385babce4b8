"""What the room does for an event that is more than a change of inputs. Only these write to a trial."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from hotwash import typed
from hotwash.errors import HotwashError
from hotwash.trial import entries, recording
from hotwash.trial.desk import Desk
from hotwash.trial.log import TYPED
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import Downloading, Saving, phrases
from hotwash_dashboards.marking import marking
from hotwash_dashboards.page import Set
from hotwash_dashboards.room.tab import Tab
from hotwash_dashboards.wording import sentence


@dataclass(frozen=True)
class Done:
    notice: str = ""
    then: Set | None = None
    download: tuple[str, bytes] | None = None


def perform(event: Mapping[str, Any], upload: bytes | None, desk: Desk, tab: Tab, *, public: bool) -> Done:
    if not (trial := tab.trial):
        raise HotwashError("The trial cannot be read")
    values = dict(event.get("values", {}))
    keep_in = values.pop("keep_in", "")
    match event.get("action", event["kind"]):
        case "set":
            inputs = {**event["inputs"], **values}
            tab.board.module.page(trial, tab.inputs(inputs))  # if this raises, the form stays open
            return Done(then=Set(inputs))
        case "download":
            data = cast(Downloading, tab.board.module).download(trial, tab.inputs(), event["file"])
            return Done(download=(event["file"], data))
        case "export":
            return _export(trial, values, marking(trial, public))
        case "close":
            desk.close_runs()
            return Done(then=_showing(next(reversed(trial.in_progress), None)))
        case "open" if public:
            raise HotwashError("Opening a log is off on a public server")
        case "open":
            return _open(desk, values, upload, keep_in)
    given = event["entry"]
    if given["kind"] == "saved":
        value = cast(Saving, tab.board.module).to_save(trial, given["name"], {**given.get("value", {}), **values})
        entry: entries.Entry = entries.Saved(name=given["name"], value=value)
    else:
        entry = recording.entry_for(trial, {**given, **values})
    kept = desk.write(lambda files: recording.record(files, entry), keep_in)
    if isinstance(kept, entries.TypedRun):
        return Done(f"{sentence(phrases.run_name(kept.run))} is saved in the journal.", _showing(kept.run))
    then = event.get("then")
    return Done("Saved in the journal.", then and Set(then["inputs"], then["board"]))


def _showing(run: str | None) -> Set:
    """Go to a run, clearing any filter that would hide it."""
    return Set(dict.fromkeys(("view", "side", "tactic", "scenario", "only")) | {"run": run}, "runs")


def _open(desk: Desk, values: Mapping[str, str], upload: bytes | None, keep_in: str) -> Done:
    cells, p_kill = values.get("cells", ""), values.get("p_kill", "").strip()
    if (upload is None) == (not cells.strip()):
        raise HotwashError("Choose a file or paste cells" + ("" if upload is None else ", not both"))
    name, data = ("pasted.tsv", cells.rstrip("\r\n").encode() + b"\n") if upload is None else (values["file"], upload)
    try:
        fallback = typed.probability(p_kill) if p_kill else None
    except HotwashError as error:
        raise HotwashError(f'P_kill: "{p_kill}" {error}') from None
    desk.write(lambda files: recording.add_log(files, name, data, fallback), keep_in, leave_demo=True)
    desk.refresh()
    logged = trial.shots["run"][trial.shots["file"] != TYPED].unique() if (trial := desk.trial) else []
    return Done(f"{name} is added to the trial.", _showing(logged[-1] if len(logged) else None))


def _export(trial: Trial, values: Mapping[str, str], marked: tuple[str, str]) -> Done:
    from hotwash_dashboards.export.briefing import briefing
    from hotwash_dashboards.export.tables import workbook

    anonymise = bool(values.get("anonymise"))
    if values.get("what") == "xlsx":
        return Done(download=("hotwash-runs.xlsx", workbook(trial, anonymise=anonymise, marking=marked)))
    return Done(download=("hotwash-briefing.html", briefing(trial, anonymise=anonymise, marking=marked).encode()))

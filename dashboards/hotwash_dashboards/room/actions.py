"""What the room itself offers on every board: adding a run, opening a log, exporting and undoing."""

from hotwash.trial.demo import DEMO
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.page import Button, Do, Field, Form, Record
from hotwash_dashboards.wording import setting

UPLOAD_BYTES = 50_000_000


def buttons(trial: Trial | None, *, public: bool) -> list[Button]:
    if not trial:
        return []
    found = [Button("Add a run", Record({"kind": "run"}, _run_form(trial)), key="a")]
    if not public:
        found.append(Button("Open a log", Do("open", _open_form(trial)), key="o"))
    found.append(Button("Export briefing", Do("export", _EXPORT), key="e"))
    if last := next((change for change in reversed(trial.changes) if change.state != "undone"), None):
        about = f"{phrases.run_name(last.run)}: " if last.run else ""
        form = Form(f"Undo the last {last.action}?", [], "Undo", f"{about}{last.detail}")
        found.append(Button("Undo", Record({"kind": "undo", "number": last.number}, form)))
    return found


def _run_form(trial: Trial) -> Form:
    blue, red = trial.settings.blue, trial.settings.red
    last = trial.last_typed

    def p_kill(name: str, label: str, known: bool) -> Field:
        value = None if known or not last else getattr(last, name)
        hint = "the trial's" if known or trial.p_kill is not None else ""
        return Field(name, label, value="" if value is None else setting(value), hint=hint)

    fields = [Field("blue", "Blue's shots", hint="KMMNK", wide=True), Field("red", "Red's shots", wide=True)]
    if blue.weapons:
        fields.append(Field("weapon", "Blue's weapon", "pick", options=[(name, name) for name in blue.weapons]))
    fields += [
        p_kill("p_kill", "Blue's P_kill", blue.p_kill is not None or bool(blue.weapons)),
        p_kill("red_p_kill", "Red's P_kill", red.p_kill is not None),
        Field("targets", "Blue's targets", hint="" if blue.targets is None else str(blue.targets)),
        Field("tactic", "Tactic", options=phrases.tactic_options(trial)[1:]),
        Field("scenario", "Scenario", options=phrases.scenario_options(trial)[1:]),
        Field("run", "Run", hint="next number"),
    ]
    note = "A letter a shot: K kill, M miss, N no intercept, W wasted, U unknown."
    if weapons := list(blue.weapons)[1:]:
        note += f" To change weapon part way: KMMN, {weapons[0]}: KM"
    return Form("Add a run", fields, "Add", note)


def _open_form(trial: Trial) -> Form:
    fields = [
        Field("file", "A CSV, TSV or xlsx file", "file", value=str(UPLOAD_BYTES), wide=True),
        Field("cells", "Or paste cells, with their header row", "lines", wide=True),
        Field("p_kill", "P_kill, for rolls that have none", wide=True),
    ]
    note = "It starts a new trial, in place of the demo." if trial.path == DEMO else "A copy is added to this trial."
    return Form("Open a log", fields, "Open", note)


_EXPORT = Form(
    "Export",
    [
        Field("what", "File", "pick", options=[("html", "Briefing (HTML)"), ("xlsx", "Runs and shots (xlsx)")]),
        Field("anonymise", "Call signs", "pick", options=[("", "As logged"), ("yes", "Anonymised")]),
    ],
    "Export",
)

"""The briefing: the room's pages in one file that needs no server and no network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from hotwash.errors import HotwashError
from hotwash.trial.snapshot import Trial
from hotwash_dashboards import assets, boards, html
from hotwash_dashboards.boards import runs
from hotwash_dashboards.boards.runs import tables
from hotwash_dashboards.boards.runs.selection import Filter, Selection, select
from hotwash_dashboards.export import record
from hotwash_dashboards.export.provenance import prepared
from hotwash_dashboards.marking import marking as marking_of
from hotwash_dashboards.page import Block, Column, Method, Notes, Page, Row, Stack, Table
from hotwash_dashboards.wording import counted

MOST_PAGES = 100
"""Runs with a page of their own."""
_MOST_FLAGGED = 20
_SCRIPTS = ("charts.js", "png.js", "briefing.js")
_STYLES = ("theme.css", "page.css", "briefing.css")


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    pages: Sequence[Page]


def briefing(trial: Trial, *, anonymise: bool = False, marking: tuple[str, str] | None = None) -> str:
    """The HTML. `marking` is a text and a colour to show in place of the trial's."""
    trial, made = prepared(trial, anonymise)
    studies = list(_from_boards(trial))
    changes = Section("changes", "Corrections and exclusions", [record.changes(trial)])
    findings, listing, each = [runs.page(trial, runs.Inputs(view="trial"))], [], []
    if not trial.runs.empty:
        chosen = select(trial, Filter())
        paged = _paged(trial, chosen)
        findings += [_flagged(trial, chosen), *_lessons(trial)]
        listing = [_listing(trial, chosen.names, len(paged))]
        each = [runs.page(trial, runs.Inputs(view="shots", run=run)) for run in paged]
    worked = _method([*each, *findings])
    assumed = record.assumptions(trial)
    method = Notes(worked.paragraphs if worked else [])
    sections = [
        Section("findings", "Findings", [replace(page, method=None) for page in findings]),
        *studies,
        Section("list", "The runs", listing),
        Section("each", "Each run", [replace(page, method=None) for page in each]),
        Section("assumptions", "Assumptions", [replace(assumed, body=Stack([assumed.body, method]))]),
        changes,
        Section("inputs", "Version and inputs", [record.sources(made)]),
    ]
    sections = [section for section in sections if section.pages]
    return html.render(
        "briefing.html",
        title=trial.settings.title or "Trial",
        made=made,
        marking=marking or marking_of(trial),
        sections=sections,
        methods={section.title: found for section in studies if (found := _method(section.pages))},
        summarised=[*studies, changes],
        figures=[html.figures(page) for section in sections for page in section.pages],
        styles=assets.joined(*_STYLES),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        scripts=assets.joined(*_SCRIPTS),
    )


def _method(pages: Sequence[Page]) -> Method | None:
    """The pages' methods as one, with nothing said twice."""
    methods = [page.method for page in pages if page.method]
    paragraphs = dict.fromkeys(paragraph for method in methods for paragraph in method.paragraphs)
    python = "\n\n".join(dict.fromkeys(method.python for method in methods))
    return Method(list(paragraphs), python) if methods else None


def _from_boards(trial: Trial) -> Iterator[Section]:
    for board in boards.BOARDS:
        if pages := getattr(board.module, "briefing", None):
            try:
                found = list(pages(trial))
            except HotwashError as error:
                first, *rest = str(error).split("\n")
                found = [Page(first, body=Notes(rest))]
            yield Section(f"board-{board.name}", board.title, found)


def _extreme_first(chosen: Selection) -> list[str]:
    return list(chosen.scored.sort_values("tail", kind="stable")["run"].unique())


def _paged(trial: Trial, chosen: Selection) -> list[str]:
    noted = [change.run for change in trial.changes if change.action in ("lesson", "correction", "exclusion")]
    ranked = [run for run in dict.fromkeys([*noted, *_extreme_first(chosen), *chosen.names]) if run in trial.runs.index]
    wanted = set(ranked[:MOST_PAGES])
    return [run for run in chosen.names if run in wanted]


def _table(trial: Trial, names: Sequence[str]) -> Block:
    return Stack([Notes([trial.recall(tables.legend)]), tables.runs(trial, names)])


def _flagged(trial: Trial, chosen: Selection) -> Page:
    if not (flagged := set(chosen.flagged)):
        return Page("No run is flagged.")
    shown = [run for run in _extreme_first(chosen) if run in flagged][:_MOST_FLAGGED]
    return Page(
        f"{len(flagged):,} of {counted(len(chosen.names), 'run')} flagged.",
        f"The {len(shown)} most extreme are here." if len(shown) < len(flagged) else "The most extreme come first.",
        _table(trial, shown),
    )


def _lessons(trial: Trial) -> list[Page]:
    """Those of excluded runs too."""
    rows = [
        Row([change.run, change.detail + ("" if change.state == "applied" else " (its run has since changed)")])
        for change in trial.changes
        if change.action == "lesson" and change.state != "undone"
    ]
    table = Table("lessons", [Column("Run", "name"), Column("Lesson")], rows)
    return [Page(f"{counted(len(rows), 'lesson')} noted.", body=table)] if rows else []


def _listing(trial: Trial, names: Sequence[str], paged: int) -> Page:
    lead = f"Only {paged} have a page of their own: first those with a lesson or a change, then the most extreme."
    return Page(f"{counted(len(names), 'run')} in all.", lead if paged < len(names) else "", _table(trial, names))

"""The list of runs, and the list of one run's shots."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from hotwash.trial.cells import SideName
from hotwash.trial.snapshot import Side, Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.runs import amendments
from hotwash_dashboards.page import Block, Button, Buttons, Column, Notes, Row, Set, Shots, Span, Stack, Table, Text
from hotwash_dashboards.wording import counted, sentence, setting

_AT_ONCE = 30
_NOT_LOGGED: list[Text] = ["", Span("not logged", "quiet"), ""]


def window(trial: Trial, names: Sequence[str], picked: str, total: str) -> Block:
    """The stretch of the list that holds the picked run, so that 5,000 runs draw as fast as 30."""
    start = names.index(picked) // _AT_ONCE * _AT_ONCE
    shown = tuple(names[start : start + _AT_ONCE])
    table = trial.recall(runs, shown)
    rows = [replace(row, picked=name == picked) for name, row in zip(shown, table.rows, strict=True)]
    blocks: list[Block] = [replace(table, rows=rows), Notes([trial.recall(legend), [total, *_journal_note(trial)]])]
    if len(names) > _AT_ONCE:
        steps = (("First", 0), ("Earlier", start - 1), ("Later", start + _AT_ONCE), ("Last", len(names) - 1))
        buttons = [
            Button(label, Set({"run": names[at]}) if 0 <= at < len(names) and names[at] != picked else None)
            for label, at in steps
        ]
        blocks.append(Buttons(buttons, f"{start + 1:,} to {start + len(shown):,} of {counted(len(names), 'run')}"))
    return Stack(blocks)


def _journal_note(trial: Trial) -> list[Text]:
    altered, stale = amendments.altered(trial), amendments.stale(trial)
    return [f" After {altered}." * bool(altered), Span(f" {stale} stale in the journal.", "strong") if stale else ""]


def _dice_known(trial: Trial, side: str) -> bool:
    return not trial.shots["arriving"][trial.shots["side"] == side].hasnans


def legend(trial: Trial) -> Text:
    known = all(_dice_known(trial, side) for side in trial.sides)
    return phrases.key(set(trial.shots["outcome"].unique()), known)


def runs(trial: Trial, names: Sequence[str]) -> Table:
    labels = [column for column in ("tactic", "mission") if (trial.runs[column] != "").any()]
    columns = [Column("Run", "name"), *(Column(label.title(), "name") for label in labels), Column("Result", "name")]
    for name in trial.sides:
        judged = "dice" if trial.recall(_dice_known, name) else "kills"
        columns += [Column(f"{name.title()}'s shots"), Column(f"{name.title()}'s {judged}"), Column("σ", "number")]
    rows = []
    for run, *said in trial.runs.loc[list(names), labels].itertuples():
        sides = {name: trial.side(run, name) for name in trial.sides if trial.records(run, name)}
        cells = [run, *said, _result(sides)]
        for name in trial.sides:
            cells += _cells(sides[name], run in trial.in_progress) if name in sides else _NOT_LOGGED
        rows.append(Row(cells, Set({"run": run})))
    return Table("runs", columns, rows)


def _result(sides: dict[SideName, Side | None]) -> str:
    """Blue's kills and losses, as far as the log records them. "+" marks a count that may yet rise."""
    kills = {name: f"{side.kills}{'+' * bool(side.unknown)}" if side else "0" for name, side in sides.items()}
    parts = []
    if "blue" in sides:
        targets = sides["blue"] and sides["blue"].rolls.targets
        parts.append(f"{kills['blue']} of {targets}" if targets else f"killed {kills['blue']}")
    if "red" in sides:
        parts.append(f"lost {kills['red']}")
    return ", ".join(parts)


def _cells(side: Side | None, in_progress: bool) -> list[Text]:
    if not side:
        return ["", Span("no shots", "quiet"), ""]
    band = Span(phrases.sigma_band(side.luck, short=True), "quiet") if side.luck else ""
    fired = Shots(side.outcomes, side.name) if side.ordered else f"a tally of {len(side.outcomes):,}"
    return [fired, Span("in progress", "strong") if in_progress else phrases.annotation(side), band]


def shots(trial: Trial, run: str, shot: int | None) -> tuple[Block, int]:
    """Every column that the log has for this run, but those with one value throughout, which go beneath.

    Also the place in the trial of the picked `shot`, which is otherwise the first that is unknown.
    """
    places = [place for name in trial.sides if (side := trial.side(run, name)) for place in side.places]
    rows = trial.shots.iloc[places]
    texts = rows.drop(columns=["run", "side", "outcome", "p_kill", "targets", "ordered", "arriving", "row"])
    texts = texts.astype(object).fillna("").astype(str)
    same = [column for column in texts.columns if texts[column].nunique() == 1]
    varying = texts.drop(columns=same)
    columns = [Column("Row", "number"), Column("Side"), Column("Outcome"), Column("P_kill", "number")]
    listed = [
        Row([str(row), Span(side.title(), side), [Shots([outcome], side), f" {outcome}"], _p_kill(p), *others])
        for (row, side, outcome, p), others in zip(
            rows[["row", "side", "outcome", "p_kill"]].to_numpy(), varying.to_numpy(), strict=True
        )
    ]
    picked = shot - 1 if shot and shot <= len(rows) else int((rows["outcome"] == "unknown").argmax())
    listed = [Row(row.cells, Set({"shot": at + 1}), picked=at == picked) for at, row in enumerate(listed)]
    shared = [f"{sentence(column)}: {value}" for column in same if (value := texts[column].iloc[0])]
    if not rows["ordered"].all():
        shared.append("From a tally, so not in the order fired")
    table = Table("shots", [*columns, *(Column(sentence(name), "name") for name in varying.columns)], listed)
    return Stack([table, Notes([" · ".join(shared)])]), places[picked]


def _p_kill(p: float) -> str:
    return "" if pd.isna(p) else setting(p)

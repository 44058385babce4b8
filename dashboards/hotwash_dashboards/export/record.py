"""The pages that let a briefing be checked: what was assumed, what was changed, and what was read."""

from hotwash.trial.cells import ROLLED, SideName
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.export.provenance import Provenance
from hotwash_dashboards.page import Block, Column, Notes, Page, Row, Span, Stack, Table, Text
from hotwash_dashboards.wording import counted, listed, sentence, setting

_MOST_VALUES = 4  # of P_kill for one weapon, before they are given as a range


def assumptions(trial: Trial) -> Page:
    rolls = trial.shots[trial.shots["outcome"].isin(ROLLED)]
    weapons = rolls["weapon"].astype(object).fillna("") if "weapon" in rolls else ""
    rolls = rolls.assign(weapon=weapons, arriving=rolls["arriving"].fillna(0))
    rows = []
    for name in trial.sides:
        for (weapon, file, _), some in rolls[rolls["side"] == name].groupby(["weapon", "file", "arriving"], sort=False):
            values = [setting(p) for p in sorted(some["p_kill"].unique())]
            p_kill = listed(values) if len(values) <= _MOST_VALUES else f"{values[0]} to {values[-1]}"
            covers = _covers(trial, name, some["arriving"].iloc[0])
            side = Span(name.title(), name)
            rows.append(Row([side, str(weapon) or "not named", str(file), p_kill, f"{len(some):,}", covers]))
    names = [Column("Side"), Column("Weapon", "name"), Column("Log", "name")]
    columns = [*names, Column("P_kill"), Column("Kills and misses", "number"), Column("What P_kill covers")]
    given = "" if trial.p_kill is None else f" Rolls with none of their own were given {setting(trial.p_kill)}."
    return Page(
        "Every verdict rests on these values of P_kill.",
        f"Each roll is taken to be independent of the others.{given}",
        Table("assumptions", columns, rows) if rows else Notes(["No dice were rolled."]),
    )


def _covers(trial: Trial, side: SideName, arriving: float) -> Text:
    if not arriving:
        return Span("Not stated. A miss may be a shot that never arrived, so the dice are not judged", "strong")
    if arriving < 1:
        return f"The end-game, with {setting(arriving)} of shots taken to arrive"
    if trial.settings.sides[side].covers == "whole-flight":
        return "The whole flight"
    return "The end-game"


def changes(trial: Trial) -> Page:
    """Lessons and boards' saved data change no shot, and are left out."""
    entries = [change for change in trial.changes if change.action not in ("lesson", "saved")]
    amendments = [change for change in entries if change.action in ("correction", "exclusion")]
    actions, states = [each.action for each in amendments], [each.state for each in amendments]
    headline, lead = "Nothing was corrected or excluded.", ""
    if amendments:
        counts = [counted(actions.count(action), action) for action in ("correction", "exclusion")]
        headline = f"{listed(counts)}: {listed([f'{states.count(state):,} {state}' for state in sorted(set(states))])}."
        lead = "An entry is stale when its row of the log has since changed. Stale and undone entries are not applied."
    rows = [
        Row(
            [
                str(change.number),
                change.time[:16].replace("T", " "),
                sentence(change.action),
                change.run,
                change.detail,
                change.reason,
                Span(change.state, "quiet" if change.state == "applied" else "strong"),
            ]
        )
        for change in entries
    ]
    titles = (Column("When"), Column("What"), Column("Run", "name"), Column("Detail"), Column("Reason"))
    table: list[Block] = [Table("changes", [Column("Entry", "number"), *titles, Column("State")], rows)]
    return Page(headline, lead, Stack(table if rows else []))


def sources(made: Provenance) -> Page:
    rows = [Row(list(each)) for each in made.hashes.items()]
    return Page(
        f"Made by {made.facts['Made by']} from {counted(len(rows), 'file')}.",
        f"{made.facts['Made at']}. Call signs are {made.facts['Call signs']}.",
        Table("hashes", [Column("Input", "name"), Column("SHA-256")], rows),
    )

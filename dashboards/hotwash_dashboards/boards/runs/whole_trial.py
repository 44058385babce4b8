"""The whole trial's luck: the funnel of all runs, and the check on the dice."""

import pandas as pd

from hotwash.dice.kills import in_any_run
from hotwash.dice.luck import FLAGGED, VERDICTS, VERY, Luck
from hotwash.trial.dice_check import DiceCheck, dice_check
from hotwash.trial.log import TYPED
from hotwash.trial.snapshot import Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.runs import amendments
from hotwash_dashboards.boards.runs.funnel import funnel
from hotwash_dashboards.boards.runs.selection import Selection
from hotwash_dashboards.page import Block, Column, Method, Notes, Page, Row, Span, Split, Stack, Table, Text
from hotwash_dashboards.wording import clipped, counted, decimal, listed, one_in, roughly

_SURPRISE = 0.05


def page(trial: Trial, chosen: Selection, side: str | None) -> Page:
    if not chosen.finished:
        return Page("No run has finished yet.", "A run in progress has no verdict.")
    checks = trial.recall(_checks, chosen)
    runs = counted(len(chosen.finished), "run" if chosen.finished == chosen.names else "finished run")
    if chosen.filter.given:
        runs += f" ({listed([clipped(value) for value in chosen.filter.given.values()])})"
    known = all(check.dice_known for check in checks)
    notes: list[Text] = [
        f"Chance alone flags up to {roughly(2 * FLAGGED)} of runs, and marks up to {roughly(2 * VERY)} as “very”.",
        "" if known else Span(_doubt(trial, chosen), "strong"),
        f"After {altered}." if (altered := amendments.altered(trial)) else "",
    ]
    body: Block = Stack(
        [
            _check_table(checks, _unit(trial, chosen, *trial.sides)),
            _verdict_table(trial, chosen.scored, known),
            Notes(notes),
        ]
    )
    name = side or trial.sides[0]
    if len(mine := chosen.scored[chosen.scored["side"] == name]):
        body = Split([funnel(mine, name, known, _unit(trial, chosen, name)), body], shares=(11, 9))
    extreme, stands_out = _most_extreme(trial, chosen.scored)
    return Page(
        [f"{runs}: ", _finding(checks, known, stands_out)],
        extreme,
        body,
        _method(trial, chosen),
        chosen={"side": name},
    )


def _checks(trial: Trial, chosen: Selection) -> list[DiceCheck]:
    return dice_check(_finished(trial, chosen))


def _finished(trial: Trial, chosen: Selection) -> pd.DataFrame:
    return trial.shots[trial.shots["run"].isin(chosen.finished)]


def _unit(trial: Trial, chosen: Selection, *sides: str) -> str:
    """What to call kills and misses together. They are not all the shots where any log marks no-intercepts."""
    return "roll" if trial.recall(_rolling, chosen).intersection(sides) else "shot"


def _rolling(trial: Trial, chosen: Selection) -> set[str]:
    shots = _finished(trial, chosen)
    return set(shots["side"][shots["arriving"].notna()].unique())


def _doubt(trial: Trial, chosen: Selection) -> str:
    """Whose misses, and in which logs, cannot be put down to the dice."""
    shots = _finished(trial, chosen)
    blind = shots[shots["arriving"].isna()]
    whose = listed([f"{side.title()}'s" for side in trial.sides if (blind["side"] == side).any()])
    logs = ["the typed runs" if log == TYPED else clipped(log) for log in blind["file"].unique()]
    where = listed(logs) if len(logs) < 3 else counted(len(logs), "log")
    cure = "Say what P_kill covers, in the room or in trial.toml."
    return f"In {where}, {whose} misses may hide some shots that never arrived. {cure}"


def _picked_from(tail: float, count: int) -> float:
    """The chance of a tail this small, on either side, among `count` that were looked at."""
    return float(in_any_run(min(2 * tail, 1), count))


def _sound_either_way(check: DiceCheck, count: int) -> bool:
    return all(luck and _picked_from(luck.tail, count) > _SURPRISE for luck in (check.worst, check.best))


def _finding(checks: list[DiceCheck], known: bool, stands_out: bool) -> Text:
    if not checks:
        return "no dice were rolled."
    odd = min(checks, key=lambda check: check.tail)
    if not (odd.best and odd.worst) or (chance := _picked_from(odd.tail, len(checks))) > _SURPRISE:
        if not all(_sound_either_way(check, len(checks)) for check in checks):
            unknown = sum(check.unknown for check in checks if check.weapon is None)
            return f"no check on the dice yet, with {counted(unknown, 'shot')} unsettled."
        if stands_out:
            return "kills in all are in line with P_kill, but one run stands out."
        return "no sign that the dice are broken." if known else "kills are in line with P_kill."
    few = odd.best.p_unlucky < odd.worst.p_lucky
    gap = Span(f"{'fewer' if few else 'more'} kills", "unlucky" if few else "lucky")
    whose = odd.side.title() + (f"'s {clipped(odd.weapon)}" if odd.weapon else "")
    return [f"{whose} had ", gap, f" than P_kill predicts. A gap this large: {one_in(chance, 'trial')}."]


def _most_extreme(trial: Trial, scored: pd.DataFrame) -> tuple[str, bool]:
    """What to say of the most extreme run, and whether it is a surprise."""
    if scored.empty:
        return "No run has a verdict yet.", False
    row = scored.iloc[scored["tail"].argmin()]
    side = trial.side(row["run"], row["side"])
    assert side and side.luck
    chance = _picked_from(side.luck.tail, len(scored))
    said = (
        f"Most extreme: {side.name.title()} in {phrases.run_name(side.run)}, {one_in(side.luck.tail)}. "
        f"Among {counted(len(scored), 'verdict')}, one this far out comes up in {roughly(chance)} of trials: "
        f"{'no surprise' if chance > _SURPRISE else 'worth a look'}."
    )
    return said, chance <= _SURPRISE


def _expected(luck: Luck) -> str:
    return f"{decimal(luck.expected)} ± {decimal(2 * luck.sigma)}"


def _span(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def total(trial: Trial, chosen: Selection, side: str) -> str:
    """One side's check on the dice, in a line."""
    scope = f"{'These runs' if chosen.filter.given else 'Whole trial'}, {side.title()}"
    for check in trial.recall(_checks, chosen):
        if check.side == side and check.weapon is None:
            if check.unknown or not check.worst:
                return f"{scope}: {counted(check.unknown, 'shot')} unsettled."
            rolls = counted(check.worst.rolls, _unit(trial, chosen, side))
            return (
                f"{scope}: {counted(check.worst.kills, 'kill')} from {rolls}, {_expected(check.worst)} (2σ) expected."
            )
    return ""


def _check_table(checks: list[DiceCheck], unit: str) -> Table:
    rows = []
    for check in checks:
        name: Text = (
            Span(check.side.title(), check.side) if check.weapon is None else f"  {check.weapon or 'no weapon named'}"
        )
        worst, best = check.worst, check.best
        if not (worst and best):
            said: list[Text] = ["", "", "", f"{check.unknown:,} unsettled, with no P_kill"]
        elif check.unknown:
            rolls, kills = (_span(f"{best.rolls:,}", f"{worst.rolls:,}"), _span(f"{worst.kills:,}", f"{best.kills:,}"))
            said = [rolls, kills, "", phrases.either_way(worst.verdict, best.verdict, check.dice_known)]
        else:
            verdict = phrases.verdict_and_odds(worst, check.dice_known)
            said = [f"{worst.rolls:,}", f"{worst.kills:,}", _expected(worst), verdict]
        rows.append(Row([name, *said]))
    numbers = [Column(title, "number") for title in (f"{unit.title()}s", "Kills", "Expected ± 2σ")]
    return Table("dice", [Column("Weapon", "name"), *numbers, Column("Verdict")], rows, "Kills against expected")


def _verdict_table(trial: Trial, scored: pd.DataFrame, known: bool) -> Table:
    counts = scored.value_counts(["verdict", "side"])
    rows = [
        Row(
            [
                Span(phrases.verdict_words(verdict, known), phrases.tone(verdict)),
                *(f"{counts.get((verdict, side), 0):,}" for side in trial.sides),
            ]
        )
        for verdict in reversed(VERDICTS)
    ]
    columns = [Column("Verdict"), *(Column(f"{side.title()}'s runs", "number") for side in trial.sides)]
    return Table("verdicts", columns, rows, style="short")


def _method(trial: Trial, chosen: Selection) -> Method:
    narrowed = "".join(
        f"\nlabel = shots[shots.{column} != ''].sort_values('side').groupby('run').{column}.first()"
        f"\nshots = shots[shots.run.isin(label.index[label == {value!r}])]"
        for column, value in chosen.filter.given.items()
    )
    return Method(
        [
            "The check on the dice adds up every roll made, and finds the exact chance of so few kills or so "
            "many. While shots are unknown it gives the range: all of them misses, to all of them kills.",
            "The oddest weapon and the most extreme run are picked from many, so their tails are doubled (either "
            "direction would have caught the eye) and counted over everything looked at. Only under 5% is a "
            "surprise.",
            "In the funnel, a run's height is its exact tail, turned into σ on a bell curve and divided by the "
            "square root of its rolls. So the edges of the bands are exactly the edges of the verdicts, for any "
            "mix of weapons.",
        ],
        f"{phrases.read_call(trial)}{narrowed}\nhotwash.dice_check(shots{phrases.p_kill_argument(trial)})",
    )

"""The pilot's answer: one sentence, and what makes it believable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import TYPE_CHECKING

import numpy as np

from hotwash import limits
from hotwash.dice.bands import kill_band
from hotwash.dice.intuition import fly_again, outcomes_of, rolls_of
from hotwash.dice.kills import in_any_run
from hotwash.dice.luck import Luck, Rolls
from hotwash.errors import HotwashError
from hotwash_dashboards import charts
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.unlucky.everyday import everyday
from hotwash_dashboards.boards.unlucky.model import AFRESH, Inputs
from hotwash_dashboards.page import (
    Block,
    Button,
    Buttons,
    Card,
    Chart,
    Method,
    Notes,
    Page,
    Set,
    Shots,
    Span,
    Split,
    Stack,
    Text,
    Tone,
)
from hotwash_dashboards.wording import clipped, counted, decimal, one_in, percent, roughly, sentence, setting

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial

_GUESSES = (2, 5, 10, 30, 100, 1000)
_MOST_SHOOTERS = 8
_FLIGHTS_SHOWN = 3


@dataclass(frozen=True)
class _Asked:
    """The shots in question, and the buttons that change them."""

    outcomes: Sequence[str]
    rolls: Rolls
    buttons: Buttons
    whose: str
    tone: Tone = "blue"
    ordered: bool = True
    dice_known: bool = True


def taps(name: str, so_far: str, labels: Sequence[tuple[str, str]], after: Text = "") -> Buttons:
    """Buttons that each add a letter to the input `name`."""
    add = [Button(label, Set({name: letter}, append=True), key=letter.lower()) for letter, label in labels]
    undo = [
        Button(label, Set({name: left}) if so_far else None) for label, left in (("Back", so_far[:-1]), ("Clear", ""))
    ]
    return Buttons([*add, *undo], after=after, large=True)


def _tapped(inputs: Inputs, p_kill: float) -> _Asked:
    buttons = taps("shots", inputs.shots, (("K", "Kill"), ("M", "Miss"), ("N", "Never arrived")))
    rolls = rolls_of(inputs.shots, p_kill, inputs.targets)
    return _Asked(outcomes_of(inputs.shots), rolls, buttons, f"At P_kill {setting(p_kill)}")


def _from_run(trial: "Trial", run: str, inputs: Inputs) -> _Asked:
    name = inputs.side or ("blue" if trial.side(run, "blue") else "red")
    side = phrases.side_of(trial, run, name)
    if run in trial.in_progress:
        raise HotwashError(f"{sentence(phrases.run_name(run))} is in progress, and has no verdict yet")
    rows = trial.shots.iloc[side.places.start : side.places.stop]
    shooters = rows["shooter"].astype(object).fillna("").tolist() if "shooter" in rows else [""] * len(rows)

    def choice(label: str, side: str, shooter: str | None) -> Button:
        event = Set({"side": side, "shooter": shooter} | dict.fromkeys(AFRESH))
        return Button(label, event, picked=(side, shooter) == (name, inputs.shooter))

    buttons = [choice(f"All of {each.title()}", each, None) for each in trial.sides if trial.side(run, each)]
    buttons += [choice(clipped(each, 16), name, each) for each in sorted(set(shooters) - {""})[:_MOST_SHOOTERS]]
    whose = f"{clipped(inputs.shooter or name.title())} in {phrases.run_name(run)}"
    asked = _Asked(side.outcomes, side.rolls, Buttons(buttons, large=True), whose, name, side.ordered, side.dice_known)
    if inputs.shooter is None:
        return asked
    mine = [shooter == inputs.shooter for shooter in shooters]
    if not any(mine):
        raise HotwashError(f'"{inputs.shooter}" fired no shots in {phrases.run_name(run)}')
    rolled = np.array(mine)[np.isin(side.outcomes, ("kill", "miss"))]
    rolls = Rolls(*(np.array(each)[rolled].tolist() for each in (side.rolls.p_kill, side.rolls.killed)))
    return replace(asked, outcomes=np.array(side.outcomes)[mine].tolist(), rolls=rolls)


def page(trial: "Trial | None", inputs: Inputs, p_kill: float) -> Page:
    asked = _from_run(trial, inputs.run, inputs) if trial and inputs.run else _tapped(inputs, p_kill)
    shots: Text = Shots(asked.outcomes, asked.tone) if asked.ordered and asked.outcomes else ""
    top: list[Block] = [replace(asked.buttons, after=shots)]
    if "unknown" in asked.outcomes:
        return Page("No verdict while a shot is unknown.", "Settle it on the Runs board first.", Stack(top))
    if not asked.outcomes:
        lead = f"One tap for each missile, in order. {asked.whose}; change it below, or pick a run of the trial."
        return Page("How unlucky was that? Tap in your shots.", lead, Stack([*top, _hundred(None, "quiet")]))
    if not asked.rolls.killed:
        return Page("No dice were rolled.", "A shot that never arrives is down to tactics, not luck.", Stack(top))
    luck = asked.rolls.luck()
    rolls = counted(luck.rolls, "roll" if asked.dice_known else "shot")
    result = f"{asked.whose}: {counted(luck.kills, 'kill')} from {rolls}"
    if inputs.guess_first == "yes" and inputs.guess is None:
        guesses = Buttons([Button(f"1 run in {n:,}", Set({"guess": n})) for n in _GUESSES], large=True)
        return Page(f"Guess first: how often is it {phrases.tail_words(luck)}?", f"{result}.", Stack([*top, guesses]))
    words, tone = phrases.verdict_words(luck.verdict, asked.dice_known), phrases.tone(luck.verdict)
    quoted = sentence(phrases.tail_words(luck))
    if not asked.dice_known and luck.verdict != "ordinary":
        quoted = f"{'Fewer' if luck.bad else 'More'} kills than P_kill predicts"
    cards = Stack([*_cards(asked, luck, inputs), *_flights(asked, luck, inputs)])
    return Page(
        [f"{quoted}: ", Span(one_in(luck.tail), tone if "very" in luck.verdict else "accent"), "."],
        f"{result}. {sentence(words)}, {phrases.sigma_band(luck)}.{_guessed(inputs.guess, luck)}",
        Stack([*top, Split([_hundred(luck, tone if "very" in luck.verdict else "accent"), cards])]),
        _method(asked, luck),
        assumes="Only shots that arrived are judged" if asked.dice_known else phrases.CANNOT_BLAME_DICE,
    )


def _guessed(guess: int | None, luck: Luck) -> str:
    if guess is None:
        return ""
    ratio = luck.tail * guess
    how = "close" if 0.5 <= ratio <= 2 else f"it is {'commoner' if ratio > 1 else 'rarer'} than you thought"
    return f" You guessed 1 in {guess:,}: {how}."


def _hundred(luck: Luck | None, tone: str) -> Chart:
    """A hundred runs from worst to best, with the quoted tail filled and this run at its edge."""
    place = np.arange(100)
    x, y = place // 10, 9 - place % 10
    title = "A hundred runs with the same dice"
    if luck is None:
        data = [charts.dots(place // 5, place % 5 * 1.6 + 1.3, "bar", size=22)]
    else:
        count = min(int(decimal(luck.tail * 100, 0)), 100 if luck.tail == 1 else 99)
        rank = place if luck.bad else place[::-1]
        inside, you = rank < count, rank == max(count - 1, 0)
        data = [
            charts.dots(x[~inside], y[~inside], "bar", size=18),
            charts.dots(x[inside], y[inside], tone, size=18),
            charts.dots(x[you], y[you], "ink", size=32, symbol="circle-open"),
        ]
        title = f"100 runs like it: {count or 'not even 1'} {phrases.tail_words(luck)}, yours ringed"
    right = 19 if luck is None else 9
    across = charts.axis("", -0.5, right + 0.5, tickmode="array", tickvals=[0, right], ticktext=["worst", "best"])
    return Chart("hundred", title, charts.figure(data, across, charts.axis("", -0.7, 9.4, visible=False)))


def _cards(asked: _Asked, luck: Luck, inputs: Inputs) -> list[Block]:
    nearness, throw = everyday(luck.tail)
    cards: list[Block] = [Card(nearness, "", Span(sentence(throw), "strong"))]
    if asked.ordered and (streak := luck.longest_miss_streak or 0) > 1 and luck.p_streak:
        cards.append(
            Card(f"A streak like your {streak} misses in a row", "", Span(sentence(one_in(luck.p_streak)), "strong"))
        )
    flown = inputs.pilots * inputs.runs
    someone = f"{roughly(float(in_any_run(luck.tail, flown)))} likely"
    question = f"For someone among {counted(inputs.pilots, 'pilot')}, over {counted(inputs.runs, 'such run')} each"
    times = kill_band(flown, luck.tail) if flown <= limits.MISSILES else None
    often = f"  Expect it {ceil(times.low)} to {floor(times.high)} times in all." if times and times.mean >= 4 else ""
    return [*cards, Card(question, "", [Span(someone + "." * bool(often), "strong"), often])]


def _flights(asked: _Asked, luck: Luck, inputs: Inputs) -> list[Block]:
    flights = fly_again(asked.rolls, inputs.again, inputs.seed)
    words = phrases.tail_words(luck)
    lines: list[Text] = [
        [
            Shots(["kill" if killed else "miss" for killed in flight.killed], asked.tone),
            Span(f"  {words}" * in_tail, "strong"),
        ]
        for flight, in_tail in flights[::-1][:_FLIGHTS_SHOWN]
    ]
    tally = f"{sum(in_tail for _, in_tail in flights)} of {len(flights)} {words}" if flights else ""
    again = Button("Fly it again", Set({"again": inputs.again + 1}) if inputs.again < 1000 else None, key="f")
    return [Buttons([again], after=tally), Notes(lines)]


def _method(asked: _Asked, luck: Luck) -> Method:
    letters = "".join("K" if killed else "M" for killed in asked.rolls.killed)
    p_kill = asked.rolls.p_kill[0] if len(set(asked.rolls.p_kill)) == 1 else list(asked.rolls.p_kill)
    return Method(
        [
            f"The exact chance is {percent(luck.tail)}: how often these dice are {phrases.tail_words(luck)}. "
            "A shot that never arrived rolled no dice, so it is left out.",
            "If you killed all your targets you stopped shooting, so the run is judged on the rolls it needed.",
            "Rare for you is common for a squadron. And the dice have no memory: your next shot is no more and no "
            "less likely to kill.",
        ],
        f"hotwash.how_unlucky({letters!r}, {p_kill}, targets={asked.rolls.targets})",
    )

"""What is said of one side's luck in one run."""

from dataclasses import replace

from hotwash.dice.kills import in_any_run
from hotwash.dice.luck import Luck
from hotwash.trial.cells import SideName
from hotwash.trial.snapshot import Side, Trial
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.boards.runs import amendments, run_charts
from hotwash_dashboards.page import Block, Method, Notes, Page, Span, Stack, Text, leaves, plain
from hotwash_dashboards.wording import all_of, counted, one_in, roughly, sentence


def page(trial: Trial, run: str, name: SideName, runs: int) -> Page:
    """`runs` is how many runs this one is among."""
    told = luck_page(trial, run, name, runs)
    return replace(told, body=Stack([*leaves(told.body), *entered(trial, run)]))


def entered(trial: Trial, run: str) -> list[Block]:
    """The run's lessons, and whether it has been altered."""
    lines: list[Text] = [Span(f"Lesson: {lesson}", "strong") for lesson in trial.lessons(run)]
    for change in trial.changes:
        if change.run == run and change.state == "stale":
            lines.append(
                Span(f"Lesson, from before the log changed: {change.detail}", "strong")
                if change.action == "lesson"
                else Span(f"Stale {change.action}, not applied: {change.detail}.", "strong")
            )
    if altered := amendments.altered(trial, run):
        lines.append(f"This run has {altered}.")
    return [Notes(lines)] if lines else []


def luck_page(trial: Trial, run: str, name: SideName, runs: int) -> Page:
    title, side = sentence(phrases.run_name(run)), trial.side(run, name)
    other = _other_side(trial.side(run, "red" if name == "blue" else "blue"), name)
    if run in trial.in_progress:
        return Page(f"{title} is in progress.", "Its verdict comes when a later run starts, or when you close it.")
    if not side:
        absent = " fired no shots" if trial.records(run, name) else "'s shots are not logged"
        return Page([f"{title}: {name.title()}{absent}.", other])
    if not side.luck:
        return _unscored(title, side, other)
    luck, own = side.luck, name.title()
    words, tone = phrases.verdict_words(luck.verdict, side.dice_known), phrases.tone(luck.verdict)
    odds = f"{sentence(phrases.tail_words(luck))}: {one_in(luck.tail)}."
    if side.dice_known:
        headline: Text = [f"{title}: {own}'s dice were ", Span(words, tone), f". {odds}"]
    elif luck.verdict == "ordinary":
        headline = f"{title}, {own}. Kills in line with P_kill. {odds}"
    else:
        gap = Span("Fewer kills" if luck.bad else "More kills", tone)
        headline = [f"{title}, {own}. ", gap, f" than P_kill predicts: {one_in(luck.tail)}."]
    return Page(
        [headline, other],
        _lead(side, luck),
        Stack([run_charts.path(side, luck), run_charts.distribution(side, luck), Notes(_notes(side, luck, runs))]),
        _method(trial, run),
    )


def _other_side(other: Side | None, name: str) -> str:
    if not other or not other.luck or other.luck.verdict == "ordinary":
        return ""
    words = phrases.verdict_words(other.luck.verdict, other.dice_known)
    said = f"'s dice were {words}" if other.dice_known else f" had {words} than predicted"
    return f" {other.name.title()}{said}, which {'flatters' if other.luck.bad else 'counts against'} {name.title()}."


def _unscored(title: str, side: Side, other: str) -> Page:
    own, fired = side.name.title(), counted(len(side.outcomes), "shot")
    if not side.unknown:
        return Page(f"{title}: {own} rolled no dice.{other}", f"{fired} fired and no roll, so no luck to judge.")
    lead = "There is no verdict while an outcome is unknown, since leaving those shots out would flatter the side."
    if not side.could_be:
        lead += " With a P_kill for them, the range would show here."
    return Page(f"{title}: {own} has {plain(phrases.annotation(side))}.{other}", lead)


def _lead(side: Side, luck: Luck) -> str:
    targets, rolls = side.rolls.targets, counted(luck.rolls, "roll" if side.dice_known else "shot")
    band = phrases.sigma_band(luck)
    if luck.cleared:
        said = f"{sentence(all_of(luck.kills, 'target'))} killed in {rolls}, {band}."
    elif targets:
        said = f"{luck.kills} of {targets} killed, {band}."
        if luck.rolls >= targets:
            chance = roughly(side.rolls.kills_again()[-1])
            said += f" {rolls} like these will clear {all_of(targets, 'target')} {chance} of the time."
    else:
        said = f"{counted(luck.kills, 'kill')} from {rolls}, {band}."
    if luck.verdict != "ordinary":
        flown = luck.rolls + side.outcomes.count("no-intercept")
        said += " The run still counts" + (f": {luck.rolls} of {flown} shots arrived." if flown > luck.rolls else ".")
    return said


def _notes(side: Side, luck: Luck, runs: int) -> list[Text]:
    notes: list[Text] = []
    if luck.longest_miss_streak and luck.p_streak is not None:
        notes.append(
            f"Longest miss streak: {luck.longest_miss_streak}. As long in {roughly(luck.p_streak)} of such runs."
        )
    elif luck.longest_miss_streak == 0:
        notes.append("No misses, so no miss streak.")
    if luck.verdict != "ordinary" and runs > 1:
        somewhere = roughly(float(in_any_run(luck.tail, runs)))
        extreme = "bad" if luck.bad else "good"
        notes.append(f"Over {runs:,} runs like this, at least one is this {extreme} {somewhere} of the time.")
    worse, better = side.rolls.next_run()
    change = f"better {roughly(better)}" if luck.bad else f"worse {roughly(worse)}"
    notes.append(f"By luck alone, the next such run looks {change} of the time.")
    if luck.cleared and side.ordered and (late := luck.rolls - 1 - side.rolls.last_kill):
        notes.append(Span(f"{counted(late, 'roll')} logged after the last target died. Wasted, perhaps?", "strong"))
    if not side.dice_known:
        notes.append(Span(phrases.CANNOT_BLAME_DICE, "strong"))
    return notes


def _method(trial: Trial, run: str) -> Method:
    return Method(
        [
            "Only a roll counts: a shot that reached the end-game and had its dice thrown. A shot that never "
            "intercepted is tactics, not luck. The quoted chance is the exact tail: how often the same dice "
            "give this many kills or fewer (or more, for a lucky run).",
            "Shooting stops at the last kill, so a run that cleared its targets is judged on how many rolls it "
            "needed instead.",
            'A tail of 15.87% or less is "lucky" or "unlucky", and 2.28% or less is "very": the tails beyond 1σ '
            "and 2σ of a bell curve. With few rolls, the σ band itself can disagree, so it is shown beside the "
            "verdict but does not set it.",
            "An extreme run is usually followed by a more ordinary one with no change of tactic. That is "
            "regression to the mean, and no reason to drop the run.",
        ],
        f"{phrases.read_call(trial)}\nluck = hotwash.run_luck(shots{phrases.p_kill_argument(trial)})\n"
        f"luck[luck.run == {run!r}]",
    )

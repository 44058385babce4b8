"""The comparison of tactics in sentences, which claim only what was tested."""

from hotwash.dice.tactics_shuffle import INTERIM_LEVEL
from hotwash.trial.snapshot import Trial
from hotwash.trial.tactic_pairs import SMALLEST_GAP, Pair
from hotwash.trial.tactics import Comparison, Tactic
from hotwash_dashboards.boards import phrases
from hotwash_dashboards.page import Span, Text
from hotwash_dashboards.wording import clipped, counted, decimal, listed, sentence

_SHARED = {"crew": "by crew {}", "day": "on one day ({})", "log": "in one log ({})"}
_MOST_CAUTIONS = 3


def p_value(p: float) -> str:
    return f"< {INTERIM_LEVEL}" if p < INTERIM_LEVEL else decimal(p, 3)


def about(runs: int) -> str:
    """An estimate, rounded up to two figures."""
    step = 10 ** max(len(str(runs)) - 2, 0)
    return f"about {-(-runs // step) * step:,} more runs"


def in_brief(pair: Pair) -> Text:
    if pair.better:
        return Span(clipped(pair.better), "accent")
    words = {"chance": "cannot tell yet", "unrecorded": "no intercept rate", "interim": "cannot tell yet (interim)"}
    return words.get(pair.obstacle or "", pair.obstacle or "")


def headline(found: Comparison, pair: Pair) -> Text:
    a, b, interim = clipped(pair.a), clipped(pair.b), "Interim: " if found.interim else ""
    if pair.better:
        winner, other = (a, b) if pair.better == pair.a else (b, a)
        return [interim, Span(winner, "accent"), f" earns more intercepts per shot than {other}."]
    if found.unrecorded and all(each.intercept_rate is None for each in found.tactics):
        return "This log can't separate tactics from dice: it has no no-intercepts."
    said = "cannot tell yet" if interim else "Cannot tell yet"
    return [interim, Span(said, "accent"), f" whether {a} or {b} earns more intercepts."]


def lead(trial: Trial, found: Comparison, pair: Pair) -> str:
    a, b = _both(found, pair)
    parts = [_why(trial, found, pair)]
    if a.losses and b.losses:
        parts.append(
            f"Blue lost {decimal(a.losses.mean)} a run with {clipped(a.tactic)}, "
            f"{decimal(b.losses.mean)} with {clipped(b.tactic)}."
        )
    return " ".join(filter(None, parts))


def _why(trial: Trial, found: Comparison, pair: Pair) -> str:
    points = f"{decimal(pair.gap_sought * 100, 0)} points"
    gap = f" a gap of {points}" if pair.gap_sought == SMALLEST_GAP else f", if the gap of {points} is real"
    more = f"{sentence(about(pair.more_runs))} in all should tell{gap}." if pair.more_runs else ""
    match pair.obstacle:
        case None:
            p = p_value(pair.p)
            return f"By {decimal(abs(pair.gap or 0) * 100, 0)} points, p {p if p[0] == '<' else f'= {p}'}."
        case "unrecorded":
            return "Each tactic needs runs from a log that marks the shots that never arrived as no-intercept."
        case "no shared scenario":
            return "They have not flown the same scenario, so any gap may be the scenario's."
        case "too few runs":
            return f"With so few runs, any result could be chance. {more}"
        case "unknown shots":
            return "The unknown shots could overturn the lead: settle them first."
        case "interim" if planned := trial.settings.planned_runs:
            return f"Too early to call: fly the {counted(planned - found.flown, 'run')} still planned."
        case "interim":
            return f"Too early to call while the log grows. {more}"
    return more


def scoreboard(found: Comparison, pair: Pair) -> list[Text]:
    ahead, behind = sorted(_both(found, pair), key=lambda each: -each.kills.mean)
    margin, name = decimal(ahead.kills.mean - behind.kills.mean), clipped(ahead.tactic)
    gift = ahead.excess_kills / ahead.runs - behind.excess_kills / behind.runs
    luckier, other = (clipped(each.tactic) for each in ((ahead, behind) if gift > 0 else (behind, ahead)))
    detail = f"The dice gave {luckier} {decimal(abs(gift))} kills a run more than they gave {other}."
    if decimal(gift) == "0.0":
        detail = "The dice favoured neither."
    if ahead.unknown or behind.unknown:
        detail = "Unknown shots may change that, and what the dice gave."
    elif not (ahead.dice_known and behind.dice_known):
        detail = "The log cannot say how much of that the dice gave."
    says = f"has {name} ahead by {margin} kills a run" if margin != "0.0" else "is level"
    return [Span(f"The scoreboard {says}. ", "strong"), detail]


def fly_next(found: Comparison) -> str:
    best = [clipped(each.tactic) + (each.scenario and f" in {clipped(each.scenario)}") for each in found.next_runs[:2]]
    return f"More runs would tell most for {listed(best)}. They add, and replace none." if best else ""


def _both(found: Comparison, pair: Pair) -> list[Tactic]:
    return [each for each in found.tactics if each.tactic in (pair.a, pair.b)]


def cautions(trial: Trial, found: Comparison) -> list[Text]:
    strong, planned = [], trial.settings.planned_runs
    if found.interim:
        why = f"{found.flown:,} of {counted(planned, 'planned run')} flown" if planned else "no planned_runs is set"
        strong.append(f"Interim: {why}, so a winner needs p < {INTERIM_LEVEL}.")
    narrow = [
        f"{clipped(each.tactic)} was flown only "
        + listed([_SHARED[kind].format(clipped(value)) for kind, value in each.only_one.items()])
        for each in found.tactics
        if each.only_one
    ]
    if narrow:
        rest = len(narrow) - _MOST_CAUTIONS
        others = f"; likewise {counted(rest, 'other')}" if rest > 0 else ""
        strong.append(f"{'; '.join(narrow[:_MOST_CAUTIONS])}{others}. The result may not hold beyond that.")
    if unknown := sum(each.unknown for each in found.tactics) + found.red_unknown:
        strong.append(
            f"{counted(unknown, 'unknown shot')} not yet counted. No winner is named that settling could undo."
        )
    if found.unrecorded and any(each.intercept_rate is not None for each in found.tactics):
        strong.append(f"Not in the rates: {counted(found.unrecorded, 'run')} from logs with no no-intercept.")
    left_out = [f"{phrases.run_name(run)} (in progress)" for run in trial.in_progress]
    left_out += [f"{counted(found.untagged, 'run')} with no tactic"] if found.untagged else []
    return [*(Span(line, "strong") for line in strong), *([f"Left out: {listed(left_out)}."] if left_out else [])]

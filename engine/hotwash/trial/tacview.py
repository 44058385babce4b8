"""Tacview flight logs as a draft shot log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path

import pandas as pd

from hotwash import limits
from hotwash.errors import HotwashError
from hotwash.trial.faults import quoted
from hotwash.trial.source import load
from hotwash.trial.tacview_events import DESTROYED, FIRED, HIT, Event, Thing, read_events

COLUMNS = ("run", "side", "outcome", "weapon", "shooter", "target", "launched", "note")


@dataclass(frozen=True, eq=False)
class Draft:
    shots: pd.DataFrame
    """A row for each shot, in order of launch: the files do not say when a missile that hit nothing ended."""
    weapons: Mapping[str, int]
    """The launches of each missile that aircraft fired, whether or not it was asked for."""
    cautions: tuple[str, ...]
    """What the analyst should know before trusting the counts."""


@dataclass
class _Shot:
    launch: Event
    weapon: str
    killed: list[Thing] = field(default_factory=list)
    hit: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def import_tacview(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    blue: str | None = None,
    weapons: str | Iterable[str] = (),
    misses_as: str = "unknown",
) -> Draft:
    """Which missiles did aircraft fire in these Tacview XML flight logs, and which of them killed?

    Each file is a run. `blue` is Blue's coalition, and any other is Red. `weapons` are patterns such as
    `AIM*`; with none, every missile counts. A victim is killed once, by the last hit from the shooter that
    its destruction names, or by the last hit if it names none. A hit on one's own side is no kill. Every other
    shot is `unknown`, or with `misses_as="miss"` a miss, which suits a P_kill for the whole flight.

    >>> from tempfile import TemporaryDirectory
    >>> synthetic = '''<TacviewDebriefing><Events><Event><Time>9</Time><Action>HasFired</Action>
    ... <PrimaryObject ID="1"><Type>Aircraft</Type><Coalition>Enemies</Coalition></PrimaryObject>
    ... <SecondaryObject ID="2"><Type>Missile</Type><Name>AIM-120</Name></SecondaryObject>
    ... </Event></Events></TacviewDebriefing>'''
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "1.xml").write_text(synthetic)
    ...     import_tacview(Path(folder, "1.xml"), "Enemies", "AIM*").shots.iloc[0, :4].tolist()
    ['1', 'blue', 'unknown', 'AIM-120']
    """
    if misses_as not in ("unknown", "miss"):
        raise HotwashError(f'misses_as must be "unknown" or "miss", not {misses_as!r}')
    patterns = [weapons] if isinstance(weapons, str) else list(weapons)
    runs = _runs([Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths)))
    blue = _coalition(blue, [event for events in runs.values() for event in events])
    rows, cautions, found, reds = [], [], Counter[str](), set()
    for run, events in runs.items():
        fired, unlaunched = _shots(run, events)
        found.update(shot.weapon for shot in fired)
        shots = [shot for shot in fired if _wanted(shot.weapon, patterns)]
        rows += [_row(run, shot, blue, misses_as) for shot in shots]
        reds |= {shot.launch.primary.coalition for shot in shots} - {blue}
        if not shots:
            cautions.append(f"{run} has no such shots, so it is not in the draft")
        if lost := sum(_wanted(name, patterns) for name in unlaunched):
            cautions.append(f"{run}: missile hits with no launch in the file are left out: {lost}")
        if bursts := sum(shot.launch.occurrences != "1" for shot in shots):
            cautions.append(f"{run}: launches that stand for several missiles have one row each: {bursts}")
    if len(reds) > 1 or "" in reds:
        cautions.append(f"These coalitions all count as Red: {', '.join(sorted(red or '(none)' for red in reds))}")
    if not found:
        raise HotwashError("No shots: no aircraft or helicopter fired a missile")
    if not rows:
        raise HotwashError(f"No shots match {', '.join(patterns)}. The missiles fired are:\n{_counted(found)}")
    if len(rows) > limits.SHOTS:
        raise HotwashError(f"The draft is over the limit of {limits.SHOTS:,} shots")
    cautions += [f"No missile matches {each}" for each in patterns if not any(_wanted(name, [each]) for name in found)]
    return Draft(pd.DataFrame(rows, columns=list(COLUMNS)), dict(found.most_common()), tuple(cautions))


def _runs(paths: Sequence[Path]) -> dict[str, list[Event]]:
    """Each file's events, under its name, or under its path where two share a name."""
    if not paths:
        raise HotwashError("paths must name at least one file")
    runs, seen, stems = {}, dict[str, Path](), Counter(path.stem.strip() for path in paths)
    for path in paths:
        source = load(path, path.name)
        if source.sha256 in seen:
            raise HotwashError(f"{path} only repeats {seen[source.sha256]}. Leave one of them out")
        seen[source.sha256] = path
        runs[path.stem if stems[path.stem.strip()] == 1 else path.as_posix()] = read_events(source)
    return runs


def _coalition(asked: str | None, events: Sequence[Event]) -> str:
    """The coalition as the files spell it."""
    flown = defaultdict[str, set[str]](set)
    for thing in (thing for event in events for thing in (event.primary, event.secondary) if thing and thing.coalition):
        flown[thing.coalition].update([thing.name] if _flies(thing) else [])
    for name in flown:
        if asked and name.casefold() == asked.strip().casefold():
            return name
    if not flown:
        raise HotwashError("No shots: nothing that has a coalition fired, was hit or was destroyed")
    listed = "\n".join(f"  {name}: {', '.join(sorted(flown[name])) or 'no aircraft'}" for name in sorted(flown))
    wrong = f"There is no coalition {quoted(asked)}. " if asked else ""
    raise HotwashError(f"{wrong}Say which coalition is Blue, with --blue. They are, with their aircraft:\n{listed}")


def _flies(thing: Thing) -> bool:
    return thing.type in ("Aircraft", "Helicopter")


def _wanted(weapon: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(fnmatchcase(weapon.casefold(), each.casefold()) for each in patterns)


def _counted(counts: Counter[str]) -> str:
    return "\n".join(f"{count:6,}  {name}" for name, count in counts.most_common())


def _shots(run: str, events: Sequence[Event]) -> tuple[list[_Shot], list[str]]:
    """Every shot with its fate, and the name of each missile that hit but was not seen to be launched."""
    fired = [(event, event.secondary) for event in events if event.action == FIRED and event.secondary]
    shooters = {weapon.id: event.primary.id for event, weapon in fired}
    missiles = Counter(weapon.id for _, weapon in fired if weapon.type == "Missile")
    if twice := [each for each, launches in missiles.items() if launches > 1]:
        raise HotwashError(f"{run}: missile {quoted(twice[0])} is launched twice. Export each recording by itself")
    shots = {
        weapon.id: _Shot(event, weapon.name)
        for event, weapon in fired
        if weapon.type == "Missile" and _flies(event.primary)
    }
    hits = [event for event in events if event.action == HIT]
    ends = {event.primary.id: event for event in reversed(events) if event.action == DESTROYED}
    fatal = {}
    for hit in hits:
        end, weapon = ends.get(hit.primary.id), hit.secondary
        shooter = (weapon and (shooters.get(weapon.id) or weapon.parent)) or (hit.parent and hit.parent.id)
        if end and (end.secondary is None or end.secondary.id == shooter):
            fatal[hit.primary.id] = hit
    unlaunched = {}
    for hit in hits:
        if (weapon := hit.secondary) and weapon.id in shots:
            _note(shots[weapon.id], hit, ends.get(hit.primary.id), fatal.get(hit.primary.id) is hit)
        elif weapon and weapon.type == "Missile" and weapon.id not in shooters:
            unlaunched[weapon.id] = weapon.name
    return list(shots.values()), list(unlaunched.values())


def _note(shot: _Shot, hit: Event, end: Event | None, fatal: bool) -> None:
    victim = hit.primary
    if victim.coalition and victim.coalition == shot.launch.primary.coalition:
        fate = "on its own side"
    elif end is None:
        fate = "which was not destroyed"
    elif fatal:
        fate = f"destroyed at {end.time:.1f} s"
        shot.killed.append(victim)
    else:
        other = end.secondary and end.secondary.id != shot.launch.primary.id and end.secondary.label
        fate = f"destroyed at {end.time:.1f} s by {other or 'a later hit'}"
    shot.hit.append(victim)
    shot.notes.append(f"At {hit.time:.1f} s hit {victim.name or victim.label}, {fate}")


def _row(run: str, shot: _Shot, blue: str, misses_as: str) -> tuple[str | float, ...]:
    launch = shot.launch
    target = next((victim.label for victim in shot.killed + shot.hit), "")
    burst = [] if launch.occurrences == "1" else [f"Logged once for {launch.occurrences} launches"]
    note = ". ".join((shot.notes or ["No hit recorded"]) + burst)
    side = "blue" if launch.primary.coalition == blue else "red"
    return run, side, "kill" if shot.killed else misses_as, shot.weapon, launch.primary.label, target, launch.time, note

"""A loadout as it is typed and as it is saved, and those that a trial starts from."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hotwash import typed
from hotwash.dice.loadouts import MOST_MISSILES, Loadout, Weapon
from hotwash.dice.p_kill import p_kill_between
from hotwash.errors import HotwashError
from hotwash_dashboards.wording import setting

if TYPE_CHECKING:
    from hotwash.trial.snapshot import Trial

MOST = 4
EXAMPLE = "3 Long at 55% arriving 80%"
_WEAPON = re.compile(r"(\d+) (?:(.*) )?at ([\d.,]+ ?%?)(?: ?(?:-|–|to) ?([\d.,]+ ?%?))?(?: arriving (\S+ ?%?))?", re.I)


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Carried(_Stored):
    name: str
    count: int
    p_kill: float | tuple[float, float]
    """A pair is a 90% range."""
    p_intercept: float = 1

    @property
    def line(self) -> str:
        p_kill = "-".join(map(setting, self.p_kill if isinstance(self.p_kill, tuple) else [self.p_kill]))
        arriving = "" if self.p_intercept == 1 else f"arriving {setting(self.p_intercept)}"
        return " ".join(filter(None, [str(self.count), self.name, "at", p_kill, arriving]))


class Plan(_Stored):
    name: str
    aircraft: int | None = None
    """None where the counts are the whole formation's."""
    weapons: tuple[Carried, ...]
    salvo: int = 1
    volleys: int | None = None


class _Saved(_Stored):
    loadouts: tuple[Plan, ...] = Field(min_length=1, max_length=MOST)


@lru_cache(maxsize=32)
def loadout(plan: Plan) -> Loadout:
    try:
        weapons = [
            Weapon(
                w.count, p_kill_between(*w.p_kill) if isinstance(w.p_kill, tuple) else w.p_kill, w.p_intercept, w.name
            )
            for w in plan.weapons
        ]
        return Loadout(weapons, 1 if plan.aircraft is None else plan.aircraft, plan.salvo, plan.volleys, plan.name)
    except HotwashError as error:
        raise HotwashError(f"{plan.name}: {error}") from None


def read_weapons(text: str) -> tuple[Carried, ...]:
    """One weapon a line, or with semicolons between."""
    lines = [" ".join(line.split()) for line in re.split(r"[;\n]", text) if line.strip()]
    if not 1 <= len(lines) <= 8 or len(text) > 1000:
        raise HotwashError(f'A loadout takes 1 to 8 weapons, each written like "{EXAMPLE}"')
    return tuple(map(_read_weapon, lines))


def _read_weapon(line: str) -> Carried:
    if not (found := _WEAPON.fullmatch(line)):
        raise HotwashError(f'"{line}" is not a weapon. Write a count, a name and a P_kill, like "{EXAMPLE}"')

    def chance(text: str) -> float:
        try:
            return typed.probability(text)
        except HotwashError as error:
            raise HotwashError(f'"{text}" in "{line}" {error}') from None

    count, name, low, high, arriving = found.groups()
    p_kill = (chance(low), chance(high)) if high else chance(low)
    return Carried(name=name or "", count=int(count), p_kill=p_kill, p_intercept=chance(arriving or "1"))


def to_stored(plans: Sequence[Plan]) -> dict[str, Any]:
    return _Saved(loadouts=tuple(plans)).model_dump(mode="json")


def from_stored(value: Mapping[str, Any]) -> tuple[Plan, ...]:
    try:
        plans = _Saved.model_validate(value).loadouts
    except ValidationError as error:
        fault = error.errors()[0]
        raise HotwashError(f"Saved loadouts: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    for plan in plans:
        loadout(plan)
    return plans


def starting(trial: "Trial") -> tuple[Plan, ...]:
    """What is saved. Failing that, the trial's loadout or an example, beside two what-ifs with better missiles."""
    if "loadouts" in trial.saved:
        return from_stored(trial.saved["loadouts"])
    own = _own(trial)
    total, arriving = loadout(own), own.weapons[0].p_intercept
    each = total.missiles // total.aircraft
    mean = sum(weapon.mean * weapon.count for weapon in total.weapons) / each
    plans = [own]
    for name, count, gain in (("What if fewer", each * 3 // 4, 0.4), ("What if half", each // 2, 0.8)):
        if count and count != plans[-1].weapons[0].count * (len(plans) > 1):
            better = Carried(
                name="Better", count=count, p_kill=round(mean + (1 - mean) * gain, 2), p_intercept=arriving
            )
            plans.append(Plan(name=name, aircraft=own.aircraft, weapons=(better,)))
    return tuple(plans)


def _own(trial: "Trial") -> Plan:
    blue = trial.settings.blue
    measured = blue.p_intercept if trial.intercept_rate is None else round(trial.intercept_rate, 3)
    arriving = 1 if measured is None or blue.covers == "whole-flight" else measured
    table = {typed.name_key(name): p_kill for name, p_kill in blue.weapons.items()}
    fallback = trial.p_kill if blue.p_kill is None else blue.p_kill
    carried = [(name, n, table.get(typed.name_key(name), fallback)) for name, n in blue.loadout.items() if n]
    known = [(name, count, p_kill) for name, count, p_kill in carried if p_kill is not None]
    if known and known == carried and sum(blue.loadout.values()) <= MOST_MISSILES:
        aircraft = blue.aircraft if blue.aircraft and not any(n % blue.aircraft for _, n, _ in known) else None
        weapons = [
            Carried(name=name, count=n // (aircraft or 1), p_kill=p, p_intercept=arriving) for name, n, p in known
        ]
        return Plan(name="This trial", aircraft=aircraft, weapons=tuple(weapons))
    name, p_kill = next(iter(blue.weapons.items()), ("", 0.6 if fallback is None else fallback))
    return Plan(name="Example", aircraft=4, weapons=(Carried(name=name, count=4, p_kill=p_kill, p_intercept=arriving),))

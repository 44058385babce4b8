"""Write the demo trial's synthetic log: `python -m hotwash.trial.demo.make`.

Four Blue fighters meet six raiders, 24 times. Wall really does earn more intercepts than Grinder, but the
seed is one where the dice favour Grinder, so the scoreboard points the wrong way.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random

from hotwash.trial.demo import DEMO
from hotwash.trial.settings import FILE_NAME, SideSettings, read_settings

SEED = 37826

P_INTERCEPT = {"Wall": (0.87, 0.45), "Grinder": (0.68, 0.55)}  # Blue's, Red's
CALL_SIGNS = {"blue": ("Viper", 4), "red": ("Bandit", 6)}
COLUMNS = ("run", "tactic", "scenario", "crew", "time", "side", "shooter", "weapon", "target", "outcome")


def _fire(dice: Random, side: str, kit: SideSettings, missiles: list[str], p: float) -> Iterator[list[str]]:
    """One side's shots, until its missiles or its targets run out."""
    (own, aircraft), (enemy, _) = CALL_SIGNS[side], CALL_SIGNS["red" if side == "blue" else "blue"]
    alive, clock = list(range(1, (kit.targets or 0) + 1)), 180
    for fired, weapon in enumerate(missiles):
        if not alive:
            return
        clock += 8 + int(dice.random() * 40)
        target = alive[int(dice.random() * len(alive))]
        if dice.random() >= p:
            outcome = "no-intercept"
        elif dice.random() < kit.weapons.get(weapon, kit.p_kill or 0):
            outcome = "kill"
            alive.remove(target)
        else:
            outcome = "miss"
        time = f"0:{clock // 60:02}:{clock % 60:02}"
        yield [time, side, f"{own} {fired % aircraft + 1}", weapon, f"{enemy} {target}", outcome]


def rows(seed: int = SEED) -> Iterator[list[str]]:
    dice, settings = Random(seed), read_settings(DEMO / FILE_NAME)
    for run in range(24):
        tactic = ("Grinder", "Wall")[run % 2]
        labels = [str(run + 1), tactic, ("Head-on", "Flank")[run // 2 % 2], "ABC"[run // 4 % 3]]
        blue, red = P_INTERCEPT[tactic]
        form = (dice.random() - 0.5) * 0.2  # some runs simply go better than others
        shots = [
            *_fire(dice, "blue", settings.blue, ["Long"] * 12 + ["Short"] * 4, blue + form),
            *_fire(dice, "red", settings.red, ["Red missile"] * (2 + int(dice.random() * 4)), red),
        ]
        yield from (labels + shot for shot in sorted(shots))


def write(folder: Path = DEMO, seed: int = SEED) -> None:
    with (folder / "shots.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows(seed)])


if __name__ == "__main__":
    write()

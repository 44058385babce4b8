"""A new, empty trial."""

from pathlib import Path

from hotwash.errors import HotwashError

_SHOTS = "run,side,shooter,weapon,p_kill,targets,tactic,outcome\n"
_SETTINGS = """\
# A Hotwash trial. Every setting is optional: take the "#" from the start of a line to use it.

# title = "Spring trial"
# marking = "EXERCISE ONLY"
# marking_colour = "green"   # grey, green, blue, red, orange, yellow, purple or "#rrggbb"
# planned_runs = 24          # until these are flown, a comparison of tactics is interim

# The logs to read, if not shots.csv alone. A log can have its own sheet and its own P_kill.
# logs = ["day*.csv", { path = "friday.xlsx", sheet = "Log", blue.p_kill = 0.7 }]

[blue]
# weapons = { Long = 0.6, Short = 0.8 }   # P_kill, by the log's weapon column
# p_kill = 0.6                            # for any other weapon
# covers = "end-game"                     # every miss was a roll. "whole-flight": P_kill allows for no-intercepts
# p_intercept = 0.75                      # the share that arrives, if the log counts no-intercepts as misses
# targets = 6                             # aircraft to destroy in a run. Leave it out if they regenerate
# aircraft = 4
# loadout = { Long = 16, Short = 8 }      # the whole formation's missiles, in firing order

[red]
# p_kill = 0.4
# covers = "end-game"
# targets = 4

# The studies' files, if they are not experts.csv, validation.csv and so on in this folder.
[studies]
# experts = "panel.xlsx"

# Your own headings, where Hotwash does not know them.
[columns]
# run = "Serial"
# outcome = "Effect"

# Your own words for kill, miss, no-intercept, wasted and unknown.
[outcomes]
# "Timed out" = "no-intercept"
# Defeated = "miss"
"""


def new_trial(folder: Path) -> None:
    """Make a commented `trial.toml` and a `shots.csv` of no shots. A `shots.csv` already there is kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / "trial.toml").exists():
            raise HotwashError(f"{folder} already has a trial.toml, so nothing was changed. Name another folder")
        for path, text in ((folder / "trial.toml", _SETTINGS), (folder / "shots.csv", _SHOTS)):
            if not path.exists():
                with path.open("x", encoding="utf-8") as file:
                    file.write(text)
    except OSError as error:
        raise HotwashError(f"Cannot make {folder}: {error.strerror}") from None

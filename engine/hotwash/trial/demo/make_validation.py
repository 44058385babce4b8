"""Write the demo trial's synthetic validation files: `python -m hotwash.trial.demo.make_validation`.

The simulator replays 30 set-ups that were flown on a range. It matches the range on kills and missiles, but with
Grinder its first shot comes too far out. It also rates the threat in 60 pictures, from 1 to 4, beside three
panellists and the known answer, and two judges grade those ratings blind.
"""

from collections.abc import Iterator
from random import Random

import pandas as pd

from hotwash.studies.turing import blind
from hotwash.trial.demo import DEMO
from hotwash.trial.writing import csv_text

SEED = 5
MEASURES = {  # the range's mean and sd, the simulator's bias with Wall and with Grinder, its sd, and the margin
    "Kills": (4.4, 0.6, 0, 0.1, 0.5, 0.5),
    "Missiles fired": (11, 1.5, -0.2, -0.1, 1.1, 1),
    "First shot (nm)": (32, 4, 0.1, 2.9, 1.7, 2),
}
SLIPS = {"Model": 0.2, "Panellist 1": 0.15, "Panellist 2": 0.2, "Panellist 3": 0.25, "Reference": 0}


def _pairs(random: Random) -> Iterator[tuple[object, ...]]:
    for case in range(30):
        tactic, start = ("Wall", "Grinder")[case % 2], (50, 60, 70)[case % 3]
        for measure, (mean, sd, wall, grinder, noise, margin) in MEASURES.items():
            flown = random.gauss(mean, sd)
            replayed = flown + random.gauss(wall if tactic == "Wall" else grinder, noise)
            yield f"Synthetic {case + 1}", measure, f"{replayed:.1f}", f"{flown:.1f}", margin, tactic, start


def _ratings(random: Random) -> Iterator[tuple[str, str, int]]:
    for case, threat in enumerate([1] * 24 + [2] * 18 + [3] * 12 + [4] * 6, start=1):
        for rater, slips in SLIPS.items():
            slip = (random.random() < slips) * (1 if random.random() < 0.5 else -1)
            yield f"Synthetic {case}", rater, min(max(threat + slip, 1), 4)


def files() -> dict[str, str]:
    random = Random(SEED)
    pairs, ratings = list(_pairs(random)), pd.DataFrame(_ratings(random), columns=["case", "rater", "rating"])
    known = ratings[ratings["rater"] == "Reference"].set_index("case")["rating"]
    made = blind(ratings[ratings["rater"] != "Reference"], SEED)
    marks = 4 - 2 * (made.pack["answer"] - made.pack["case"].map(known)).abs()
    grades = [
        (item, f"Judge {judge}", mark - (random.random() < 0.25))
        for judge in (1, 2)
        for item, mark in zip(made.pack["item"], marks, strict=True)
    ]
    return {
        "validation.csv": csv_text(["case", "measure", "system", "reference", "margin", "tactic", "start nm"], pairs),
        "agreement.csv": csv_text(list(ratings.columns), ratings.to_numpy().tolist()),
        "turing_key.csv": csv_text(list(made.key.columns), made.key.to_numpy().tolist()),
        "turing_grades.csv": csv_text(["item", "judge", "grade"], grades),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (DEMO / name).write_text(text.replace("\r\n", "\n"), encoding="utf-8", newline="\n")

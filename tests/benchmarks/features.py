"""Every command and every board, on the demo trial and on one with each of its files ten times over."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.apps import OURS, open_browser, open_tab, serving
from benchmarks.measure import Row, command, duration, within
from browser.actions import board
from browser.harness import open_room
from hotwash.trial.demo import DEMO
from hotwash_dashboards.boards import BOARDS

RENAMED = {"shots": "run", "experts": "expert", "validation": "case", "agreement": "case", "ratings": "rater"}
COMMANDS = (
    "luck {}",
    "tactics {}",
    "loadout {}",
    "experts {}/experts.csv",
    "validate {}/validation.csv",
    "agreement {}/agreement.csv",
    "raters {}",
    "export {} --force -o {}/out.xlsx",
    "report {} --force -o {}/out.html",
)
WITH_NO_FILE = ("--help", "odds", "streak", "unlucky KMMMK --p-kill 0.6", "plan")


def repeated(folder, times):
    shutil.copytree(DEMO, folder)
    for name, column in RENAMED.items():
        file = folder / f"{name}.csv"
        rows = pd.read_csv(file, dtype=str, keep_default_na=False, skiprows=int(name == "ratings"))
        copies = [rows.assign(**{column: rows[column] + f".{copy}"}) for copy in range(times)]
        pd.concat(copies).to_csv(file, index=False)
    return folder


def first_views(browser, options, trial):
    """Seconds from the click on each board to its numbers and charts, in a tab that has not shown it."""
    found = {}
    with serving(OURS, options, trial) as server, open_tab(browser) as page:
        open_room(page, server.address(board="streaks"))
        for each in BOARDS:
            start = time.perf_counter()
            board(page, each.title)
            page.wait_for_selector("main:not([aria-busy])")
            found[each.title] = time.perf_counter() - start
    return found


def rows(options):
    def seconds(line, trial=None):
        words = [word.replace("{}", str(trial)) for word in line.split()]
        return np.median([command(*words)[0] for _ in range(min(options.repeats, 3))])

    for line in WITH_NO_FILE:
        yield Row(f"`hotwash {line.split()[0]}`", duration(seconds(line)))
    with TemporaryDirectory() as folder, open_browser() as browser:
        usual, large = (repeated(Path(folder, str(times)), times) for times in (1, 10))
        for line in COMMANDS:
            yield within(
                f"`hotwash {line.split()[0]}`, demo × 10", seconds(line, large), "demo", seconds(line, usual), 12
            )
        tenth = first_views(browser, options, usual)
        for title, whole in first_views(browser, options, large).items():
            yield within(f"First view of {title}, demo × 10", whole, "demo", tenth[title], 12)

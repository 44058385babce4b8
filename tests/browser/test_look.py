"""Every view of every board can be read from the back of a room, whatever the trial."""

import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser import harness
from browser.actions import board, press
from hotwash.trial.demo import DEMO
from hotwash_dashboards.boards import BOARDS

FLAWS = Path(__file__).with_name("flaws.js").read_text(encoding="utf-8")
SIZES = (1920, 1080), (1280, 720)
LONGER = {
    "Demo trial": "Synthetic four-ship defensive counter-air trial, second phase, with a very long title indeed",
    "Grinder": "Staggered grinder with a late flanking element",
    "Wall": "Line-abreast wall with an early commit",
    "Head-on": "Head-on against a high fast raid in two waves",
    "Viper": "Viper flight of the second composite squadron",
    "Long": "Long-range-active-radar-missile-block-two",
    "Short": "Short-range-imaging-infrared-missile-block-three",
}


def long_names(folder):
    shutil.copytree(DEMO, folder, dirs_exist_ok=True)
    for file in [*folder.glob("*.csv"), folder / "trial.toml"]:
        text = re.sub("|".join(LONGER), lambda name: LONGER[name[0]], file.read_text(encoding="utf-8"))
        if file.name == "shots.csv":
            text = re.sub(r"(?m)^(\d+),", r"Second day afternoon sortie re-flown number \1,", text)
        file.write_text(text, encoding="utf-8")


def log_of(*rows):
    def write(folder):
        (folder / "trial.toml").write_text('logs = ["shots.csv"]', encoding="utf-8")
        (folder / "shots.csv").write_text("\n".join(["run,outcome,p_kill", *rows, ""]), encoding="utf-8")

    return write


TRIALS = {
    "demo": lambda folder: shutil.copytree(DEMO, folder, dirs_exist_ok=True),
    "empty": log_of(),
    "one run": log_of("1,miss,0.6", "1,kill,0.6"),
    "long names": long_names,
}


@pytest.fixture(scope="module", params=TRIALS)
def shown(request, chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    TRIALS[request.param](folder)
    page = harness.new_page(chromium)
    with harness.Server(harness.hotwash("serve", folder)) as server, page.context:
        harness.open_room(page, server.url)
        yield page


def views(page, title):
    """Show each view of a board in turn."""
    board(page, title)
    expect(page.locator("main[aria-busy]")).to_have_count(0, timeout=harness.PATIENCE_S * 1000)
    names = page.locator("footer [aria-label=View] button").all_inner_texts()
    for name in reversed(names or [title]):
        if names:
            press(page, name, within="footer [aria-label=View]")
        yield name


@pytest.mark.parametrize("title", [each.title for each in BOARDS])
def test_a_board_fits_the_screen_between_its_markings(shown, title):
    found = {}
    for width, height in SIZES:
        shown.set_viewport_size({"width": width, "height": height})
        for view in views(shown, title):
            found[view, width] = shown.evaluate(FLAWS)
            expect(shown.locator(".marking")).to_have_count(2)
            for marking in shown.locator(".marking").all():
                expect(marking).to_be_in_viewport(ratio=0.99)
    assert {where: flaws for where, flaws in found.items() if flaws} == {}


@pytest.mark.parametrize(
    ("style", "flaw"),
    [
        ("font-size: 15px", "small"),
        ("margin-top: -2.4em", "overlap"),
        ("width: 5em; overflow: hidden; white-space: nowrap", "clipped"),
        ("min-height: 2000px", "scrolls"),
    ],
)
def test_a_planted_flaw_is_found(room, style, flaw):
    board(room, "Streaks")
    sheet = room.add_style_tag(content=f".hw main .lead {{ {style} }}")
    found = room.evaluate(FLAWS)
    sheet.evaluate("sheet => sheet.remove()")
    assert any(each.startswith(flaw) for each in found)


@pytest.mark.parametrize("title", [each.title for each in BOARDS])
def test_axe_finds_nothing_serious_in_either_theme(room, title):
    found = []
    for view in views(room, title):
        for theme in ("dark", "light"):
            faults = Axe().run(room).response["violations"]
            serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
            found += [(view, theme, node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]]
            room.locator("[data-theme-switch]").click()
    assert found == []

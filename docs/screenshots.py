"""Remake every image that the manual shows, from the synthetic demo: `python docs/screenshots.py`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import manual
from browser import harness

PROJECTOR = {"width": 1920, "height": 1080}
SCALE = 2 / 3


def main() -> None:
    with harness.Server(harness.hotwash("serve")) as server, harness.open_browser() as browser:
        page = browser.new_page(viewport=PROJECTOR, device_scale_factor=SCALE)
        for path, inputs in manual.images().items():
            harness.open_room(page, f"{server.address(board=path.stem.partition('-')[0])}&{inputs}")
            page.wait_for_selector("[data-chart] svg")  # a refusal or a pending page has no chart
            page.screenshot(path=path)
            print(f"{path.name}: {page.locator('h1').inner_text()}")


if __name__ == "__main__":
    main()

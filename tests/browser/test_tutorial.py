"""The tutorial, followed in a browser. Its files and the headlines that it quotes come from the page itself."""

import re

from playwright.sync_api import expect

import manual
from browser import harness
from browser.actions import board, headline, press
from hotwash.trial.template import new_trial

TUTORIAL = manual.DOCS / "tutorial.md"


def test_the_tutorial(tab, tmp_path):
    page, _ = tab
    new_trial(tmp_path / "spring")
    for block in manual.blocks(TUTORIAL):
        if block.file:
            (tmp_path / block.file).write_text(block.text, encoding="utf-8")
    quoted = re.findall(r"^> (.+)", manual.prose(TUTORIAL), re.MULTILINE)
    lesson, run, shots = re.findall(r"type\s`(.+?)`", manual.prose(TUTORIAL))

    def check_headline():
        expect(headline(page)).to_have_text(quoted.pop(0))

    with harness.Server(harness.hotwash("serve", "spring"), cwd=tmp_path) as server:
        harness.open_room(page, server.url)
        check_headline()
        page.keyboard.type(f"l{lesson}\n")
        expect(page.locator("main")).to_contain_text(lesson)

        page.keyboard.type(f"a{run}")
        page.locator("dialog").get_by_label("Tactic").fill("Grinder")
        page.keyboard.press("Enter")
        check_headline()

        board(page, "How unlucky?")
        page.keyboard.type(shots)
        check_headline()

        board(page, "Loadouts")
        page.get_by_role("button", name="Add", exact=True).click()
        page.get_by_label("Name", exact=True).fill("Pairs")
        page.get_by_label("Salvo").fill("2")
        press(page, "Show", within="dialog")
        check_headline()
        press(page, "Save")

        board(page, "Tactics")
        check_headline()

        page.keyboard.press("e")
        with page.expect_download() as saved:
            page.keyboard.press("Enter")
        briefing = saved.value.path().read_text(encoding="utf-8")
        assert lesson in briefing and "“Pairs”" in briefing
        assert not quoted
        page.goto("about:blank")

"""The Raters board: a rater's strip, and the worksheet's warning."""

from playwright.sync_api import expect

import hotwash
from browser import harness
from browser.actions import board, chart, headline, lines, press


def test_the_strip_follows_the_rater(room):
    board(room, "Raters")
    expect(headline(room)).to_contain_text("3 of 15 raters")
    before = lines(chart(room, "strip"))
    with harness.redrawn(room):
        room.locator("[data-table=raters] tbody tr", has_text="contrast").click()
    after = hotwash.score_raters().raters[6].findings["contrast"].after
    expect(room.locator(".hw")).to_contain_text(f"then {after.count} of {after.of}")
    assert lines(chart(room, "strip")) != before


def test_the_worksheet_warns_and_keeps_the_reason(tab, write_log):
    page, _ = tab
    write_log("item,parent", "a,task", "task,", name="checklist.csv")
    folder = write_log("run,side,outcome", toml="")
    with harness.Server(harness.hotwash("serve", str(folder))) as server:
        harness.open_room(page, server.address(board="raters"))
        page.get_by_role("button", name="Start rating").click()
        page.locator("dialog [name=assessor]").fill("Assessor 1")
        press(page, "Start", within="dialog")
        press(page, "7")
        press(page, "2")
        expect(headline(page)).to_contain_text("contradicts its parts")
        page.get_by_role("button", name="Give a reason").click()
        page.locator("dialog [name=reason]").fill("Late")
        press(page, "Save", within="dialog")
        expect(headline(page)).to_have_text("Every item is rated and saved.")
    assert [each["reason"] for each in hotwash.open_trial(folder).saved.values()] == ["", "Late"]

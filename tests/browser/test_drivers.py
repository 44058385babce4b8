"""Evidence is set and a weight is changed, and the choices are saved."""

from playwright.sync_api import expect

import hotwash
from browser import harness
from browser.actions import chart, headline, lines, press


def test_evidence_and_weights_give_their_numbers(tab, tmp_path):
    page, _ = tab
    with harness.Server(harness.hotwash("serve"), cwd=tmp_path) as server:
        assert "hotwashRoom.show" not in page.request.get(server.address(board="drivers"), max_redirects=5).text()
        assert not [each for each in server.process.children() if "drivers.guard" in " ".join(each.cmdline())]
        harness.open_room(page, server.address(board="drivers"))
        expect(headline(page)).to_contain_text("“Jamming” is the leading root cause", timeout=60_000)
        expect(chart(page, "network")).to_contain_text("41.2%")

        press(page, "What if")
        page.locator("[data-table=suggested] tr", has_text="Decoys: no").click()
        expect(headline(page)).to_contain_text("75% when you see “Decoys: no”, but 66%")
        press(page, "yes", within="main")
        expect(headline(page)).to_contain_text("64% when you see “Decoys: yes”, but 73%")
        expect(chart(page, "what-if")).to_contain_text("Doing: 73.0%")

        press(page, "Options")
        expect(headline(page)).to_contain_text("“12 Better” is best under these weights, 4.5 points")
        before = lines(chart(page, "options"))
        press(page, "−", within="[data-table=weights] tr:has-text('Blue losses')")
        expect(headline(page)).to_contain_text("4.1 points")
        assert lines(chart(page, "options")) != before
        dialog = page.locator("dialog")
        page.get_by_role("button", name="Weights…").click()
        dialog.locator("[name=weights]").fill("Sucess: 100")
        dialog.get_by_role("button", name="Rank").click()
        expect(dialog.get_by_role("alert")).to_contain_text('no column "Sucess"')
        dialog.locator("[name=weights]").fill("Success: 100\nBlue losses: -40")
        press(page, "Rank", within="dialog")
        expect(headline(page)).to_contain_text("“16 Long” is best")

        page.locator(".hw footer").get_by_role("button", name="Save").click()
        press(page, "Save", within="dialog")
        expect(headline(page)).to_contain_text("“16 Long” is best", timeout=60_000)
        expect(page.locator(".hw footer").get_by_role("button", name="Revert")).to_be_disabled()
        saved = hotwash.open_trial(tmp_path / "hotwash-trial").saved["drivers"]
        assert saved["weights"] == [["Success", 100], ["Blue losses", -40]]

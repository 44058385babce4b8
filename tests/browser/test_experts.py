"""A pooled P_kill is picked, and sent to Odds."""

from playwright.sync_api import expect

from browser import harness
from browser.actions import board, box, chart, headline, press


def test_a_pooled_p_kill_goes_to_odds(tab, server):
    page, _ = tab
    harness.open_room(page, server.url)
    board(page, "Experts")
    expect(headline(page)).to_contain_text("38.9% to 74.4%")
    expect(chart(page, "pool")).to_contain_text("50%")
    page.locator("[data-table=questions] tbody tr").nth(1).click()
    expect(headline(page)).to_contain_text("66% to 85.5%")
    expect(chart(page, "pool")).not_to_contain_text("50%")
    expect(chart(page, "pool")).to_contain_text("Expert A")
    press(page, "Reveal names")
    expect(chart(page, "pool")).to_contain_text("Panellist 1")
    press(page, "Use in Odds")
    expect(box(page, "p_kill_low")).to_have_value("66%")

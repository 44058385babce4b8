"""The Validation board: a verdict and a risk that follow their inputs."""

from playwright.sync_api import expect

import hotwash
from browser import harness
from browser.actions import board, chart, dot_height, enter, headline, press
from hotwash_dashboards.wording import roughly


def test_the_verdict_and_the_risk_follow_their_inputs(room):
    kills = hotwash.validate(hotwash.open_trial().studies["validation"]).measures[0]
    board(room, "Validation")
    press(room, "Verdict")
    with harness.redrawn(room):
        room.locator("[data-table=measures] tbody tr", has_text="Kills").click()
    enter(room, margin=0.1)
    expect(headline(room)).to_contain_text("within ±0.1 on Kills")
    expect(chart(room, "intervals")).to_contain_text("−0.1")
    press(room, "Risk")
    for cases in (8, 20):
        enter(room, margin=0.4 + cases / 100, cases=cases)
        passes = hotwash.validation_risk(cases, 0, kills.sd, 0.4 + cases / 100).valid
        expect(headline(room)).to_contain_text(f"in the middle {roughly(passes)}")
        assert abs(dot_height(chart(room, "by-cases")) - (1 - passes)) < 0.01

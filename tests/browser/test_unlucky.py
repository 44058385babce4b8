from playwright.sync_api import expect

from browser import harness
from browser.actions import chart, headline, press


def test_a_pilot_gets_an_answer_in_three_actions_even_before_the_kernel_is_up(tab, server):
    page, _ = tab
    page.goto(server.address(board="unlucky", p_kill=0.7), wait_until="commit")
    for _ in range(2):
        page.get_by_role("button", name="Miss", exact=True).click()
    expect(headline(page)).to_have_text("This bad or worse: 1 run in 11.", timeout=harness.PATIENCE_S * 1000)
    expect(chart(page, "hundred").locator(".trace").nth(1).locator(".point")).to_have_count(9)

    press(page, "Fly it again")
    expect(page.locator("main")).to_contain_text("of 1 this bad or worse")
    press(page, "Yes")
    expect(headline(page)).to_contain_text("Guess first")
    expect(page.locator("main")).not_to_contain_text("in 11")
    press(page, "1 run in 100")
    expect(page.locator(".lead")).to_contain_text("commoner than you thought")

    press(page, "Feels random")
    page.keyboard.type("km" * 10)
    expect(headline(page)).to_contain_text("You switched 100%")
    expect(chart(page, "switches").locator(".point")).to_have_count(20)

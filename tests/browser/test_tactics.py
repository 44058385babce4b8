"""The Tactics board: the demo's verdict, and a planner that follows its inputs."""

from playwright.sync_api import expect

import hotwash
from browser.actions import board, chart, dot_height, enter, headline, press


def test_the_verdict_and_a_dot_for_each_run(room):
    board(room, "Tactics")
    press(room, "Compare")
    expect(headline(room)).to_have_text("Wall earns more intercepts per shot than Grinder.")
    expect(chart(room, "rates").locator(".point")).to_have_count(24 + 2)


def test_the_planner_follows_the_rates(room):
    board(room, "Tactics")
    press(room, "Planner")
    for rate in (0.8, 0.95):
        enter(room, rate_a=rate)
        plan = hotwash.plan_runs(rate, 0.7)
        expect(headline(room)).to_contain_text(f"about {plan.runs} runs of each")
        assert abs(dot_height(chart(room, "power")) - plan.power(plan.runs)) < 0.01

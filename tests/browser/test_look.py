"""Each board can be read from the back of a room."""

import pytest
from playwright.sync_api import expect

from browser.actions import board, press

SMALL_TEXT = """() => {
    const texts = document.createTreeWalker(document.querySelector(".hw"), NodeFilter.SHOW_TEXT);
    const holders = [...document.querySelectorAll(".hw input[type=text], .hw select")];
    while (texts.nextNode()) if (texts.currentNode.data.trim()) holders.push(texts.currentNode.parentElement);
    return holders
        .filter((each) => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 16)
        .map((each) => each.outerHTML);
}"""
OVERFLOWING = """() => [...document.querySelectorAll("html, .hw, .hw main")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName} ${each.scrollWidth} × ${each.scrollHeight}`)"""


@pytest.mark.parametrize(
    ("title", "view"),
    [
        ("Runs", "Whole trial"),
        ("Runs", "Its shots"),
        ("Runs", "One run"),
        ("Odds", None),
        ("Regions", None),
        ("Streaks", None),
    ],
)
def test_a_board_fits_the_projector_between_its_markings(room, title, view):
    board(room, title)
    if view:
        press(room, view)
    expect(room.locator("[data-chart] .main-svg").first).to_be_visible()
    assert room.evaluate(OVERFLOWING) == []
    assert room.evaluate(SMALL_TEXT) == []
    expect(room.locator(".marking")).to_have_text(["UNCLASSIFIED · SYNTHETIC DATA"] * 2)
    for marking in room.locator(".marking").all():
        expect(marking).to_be_in_viewport(ratio=0.99)

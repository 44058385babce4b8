"""What a user does in the room, and what is then drawn."""

from browser.harness import redrawn

_CENTRE = """mark => {
    const box = mark.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def press(page, label, within=".hw"):
    with redrawn(page):
        page.locator(within).get_by_role("button", name=label, exact=True).click()


def board(page, title, **inputs):
    if not page.locator(".hw nav").get_by_role("button", name=title, exact=True).count():
        page.locator(".hw nav summary").click()
    press(page, title, within=".hw nav")
    enter(page, **inputs)


def box(page, name):
    return page.locator(f".hw input[type=text][name={name}]")


def enter(page, **inputs):
    for name, value in inputs.items():
        with redrawn(page):
            box(page, name).fill(str(value))


def headline(page):
    return page.locator(".hw h1")


def _tick(chart, axis, text):
    ticks = chart.locator(f".{axis}tick text")
    return ticks.nth(ticks.all_text_contents().index(text)).evaluate(_CENTRE)["xy".index(axis)]


def chart(page, name):
    return page.locator(f"[data-chart={name}]")


def pixel(chart, x, y):
    """Where on the screen the ticks labelled `x` and `y` cross."""
    return _tick(chart, "x", x), _tick(chart, "y", y)


def dot_height(chart):
    """The chance that a chart's one dot stands at, read off its drawn axis as an audience would."""
    zero, one = _tick(chart, "y", "0%"), _tick(chart, "y", "100%")
    return (chart.locator(".point").evaluate(_CENTRE)[1] - zero) / (one - zero)


def lines(chart):
    return chart.locator("path.js-line").evaluate_all("paths => paths.map(path => path.getAttribute('d'))")

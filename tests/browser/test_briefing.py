import re
import struct

import pytest

from browser import harness
from hotwash import open_trial
from hotwash_dashboards.export.briefing import briefing

NAMES = ["<b>x</b>", "</script>", "$x$", "=1+1"]


@pytest.fixture
def opened(chromium, write_log):
    rows = [f"{name},{shots}" for name, shots in zip(NAMES, ("KM", "MMMM", "KKK", "KMKMK"), strict=True)]
    folder = write_log("run,sequence", *rows, toml='marking = "OFFICIAL"\n[blue]\np_kill = 0.5')
    file = folder / "briefing.html"
    file.write_text(briefing(open_trial(folder)), encoding="utf-8")
    page = harness.new_page(chromium)
    traffic = harness.Traffic(page)
    page.goto(file.as_uri())
    page.wait_for_selector("body[data-drawn]")
    yield page
    page.context.close()
    assert [url for url in traffic.urls if not url.startswith(("blob:", "data:"))] == [file.as_uri()]
    assert traffic.errors == []


def test_it_draws_offline_with_names_as_typed(opened):
    assert opened.locator("h1").count() == 1
    assert opened.locator("#list tbody td:first-child").all_text_contents() == NAMES
    assert opened.locator("figure").count() == opened.locator(".js-plotly-plot").count() > len(NAMES)
    funnel, hovers = opened.locator("[data-chart=funnel]"), []
    funnel.scroll_into_view_if_needed()
    for dot in funnel.locator(".point").all():
        dot.hover(force=True)
        opened.wait_for_function(
            "seen => !seen.includes(document.querySelector('.hovertext')?.textContent ?? '')", arg=["", *hovers]
        )
        hovers.append(funnel.locator(".hovertext").text_content())
    assert {hover.partition(":")[0] for hover in hovers} == {f"run {name}" for name in NAMES}


def test_a_chart_saves_as_a_slide_and_a_run_prints_on_its_own_page(opened):
    opened.evaluate("""() => {
        const fillText = CanvasRenderingContext2D.prototype.fillText;
        window.written = [];
        CanvasRenderingContext2D.prototype.fillText = function (...all) {
            written.push(all[0]);
            fillText.apply(this, all);
        };
    }""")
    figure = opened.locator("figure").first
    with opened.expect_download() as saved:
        figure.locator("[data-png]").press("Enter")
    assert struct.unpack(">II", saved.value.path().read_bytes()[16:24]) == (1920, 1080)
    headline = opened.locator(".headline").first.text_content()
    caption = figure.locator("[data-chart]").get_attribute("aria-label")
    assert " ".join(opened.evaluate("written")) == f"OFFICIAL OFFICIAL {headline} {caption}"

    assert len(re.findall(rb"/Type /Page\b", opened.pdf(prefer_css_page_size=True))) >= len(NAMES) + 3
    opened.emulate_media(media="print")
    assert opened.locator("[data-png]:visible").count() == 0
    assert opened.locator(".method:visible").count() == 0 and opened.locator("#methods").is_visible()

"""The memory that one tab's kernel holds, over 1,000 changes."""

from benchmarks.apps import OURS, open_browser, open_tab, serving
from benchmarks.measure import Row
from browser.harness import open_room, redrawn

BOARDS = ("Odds", "Regions", "Streaks")
CHANGES, SETTLED, EACH_VISIT = 1000, 150, 50
MOST_MB, FLAT = 300, 1.05


def rows(options):
    held = []
    with open_browser() as browser, serving(OURS, options) as server, open_tab(browser) as page:
        open_room(page, server.url)
        (kernel,) = server.kernels()
        for change in range(CHANGES):
            if change % EACH_VISIT == 0:
                with redrawn(page):
                    page.locator("nav").get_by_text(BOARDS[change // EACH_VISIT % len(BOARDS)]).click()
            with redrawn(page):
                page.locator("input[type=text][name=p_kill]").fill(f"{0.2 + change / 2000:.4f}")
            if page.locator("main.refused").count():
                raise RuntimeError(f"The room refused a change: {page.inner_text('main')}")
            held.append(kernel.memory_info().rss / 1e6)
    peak, early, last = max(held), held[SETTLED - 1], held[-1]
    what = f"Kernel memory, {CHANGES:,} changes"
    yield Row(f"{what}, peak", f"{peak:.0f} MB", goal=f"< {MOST_MB} MB", met=peak < MOST_MB)
    growth = f"{last:.1f} MB", f"after {SETTLED}: {early:.1f} MB", f"{last / early:.2f}× as much"
    yield Row(f"{what}, at the end", *growth, f"≤ {FLAT}×", last / early <= FLAT)

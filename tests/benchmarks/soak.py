"""A long day with one core kept busy: 1,000 changes and 40 reloads for each round. A hang ends it with an error."""

import subprocess
import sys
from contextlib import contextmanager

import psutil

from benchmarks.apps import OURS, open_browser, open_tab, serving
from benchmarks.measure import Row
from browser.actions import board, box
from browser.harness import open_room, redrawn

BOARDS = ("Odds", "Regions", "Streaks", "How unlucky?", "Loadouts")
CHANGES, RELOADS, EACH_VISIT = 1000, 40, 50
SETTLED = 2 * EACH_VISIT * len(BOARDS)
MOST_MB, CULLED_S = 300, 45


@contextmanager
def one_core_busy():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        try:
            yield
        finally:
            spinner.kill()


def resident(process):
    return process.memory_info().rss / 1e6


def script_heap(page):
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def flat(what, last, after, early, most=1.05):
    said = f"{last:.1f} MB", f"after {after}: {early:.1f} MB", f"{last / early:.2f}× as much"
    return Row(what, *said, f"≤ {most}×", last / early <= most)


def changes(page, server, count):
    (kernel,) = server.kernels()
    held = []
    for change in range(count):
        if change % EACH_VISIT == 0:
            board(page, BOARDS[change // EACH_VISIT % len(BOARDS)])
        with redrawn(page):
            box(page, "p_kill").fill(f"{0.2 + change / count / 2:.5f}")
        if page.locator("main.refused").count():
            raise RuntimeError(f"The room refused a change: {page.inner_text('main')}")
        held.append(resident(kernel))
        if len(held) == SETTLED:
            early_heap = script_heap(page)
    what = f"{count:,} changes"
    yield Row(f"{what}: kernel's peak", f"{max(held):.0f} MB", goal=f"< {MOST_MB} MB", met=max(held) < MOST_MB)
    yield flat(f"{what}: kernel", held[-1], SETTLED, held[SETTLED - 1])
    yield flat(f"{what}: page's script heap", script_heap(page), SETTLED, early_heap, 1.25)


def reloads(page, server, count):
    """Every fourth load is left before its kernel has answered."""
    held = []
    for load in range(count):
        page.reload(wait_until="commit")
        page.wait_for_selector(".hw h1" if load % 4 == 2 else ".hw[data-connected][data-frames]")
        held.append(resident(server.process))
    page.goto("about:blank")
    _, left = psutil.wait_procs(server.kernels(), CULLED_S)
    yield flat(f"{count} reloads: server", held[-1], count // 4, held[count // 4 - 1])
    yield Row(f"{count} reloads: kernels left", str(len(left)), goal="0", met=not left)


def rows(options):
    with one_core_busy(), open_browser() as browser, serving(OURS, options) as server, open_tab(browser) as page:
        open_room(page, server.url)
        yield from changes(page, server, CHANGES * options.repeats)
        yield from reloads(page, server, RELOADS * options.repeats)

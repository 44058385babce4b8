"""`hotwash serve` is safe as it comes."""

from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from browser import harness
from browser.actions import board, box, headline


def survivors(processes):
    return psutil.wait_procs(processes, timeout=15)[1]  # sooner than culling would end them


def test_it_listens_on_loopback_alone(server):
    family = [server.process, *server.process.children(recursive=True)]
    sockets = [each for process in family for each in process.net_connections() if each.status == "LISTEN"]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


@pytest.mark.parametrize("path", ["/", "/?token=wrong", "/?board=odds", "/voila/files/room.ipynb"])
def test_a_request_without_the_token_is_refused(server, path):
    before = server.kernels()
    assert harness.status(f"http://{urlsplit(server.url).netloc}{path}") == 403
    assert server.kernels() <= before


def test_the_url_gives_inputs_and_is_never_written(server, tab):
    page, _ = tab
    url = server.address(board="odds", p_kill=0.6)
    harness.open_room(page, url)
    expect(headline(page)).to_contain_text("86%")
    expect(box(page, "p_kill")).to_have_value("0.6")
    visited = page.evaluate("history.length")
    board(page, "Streaks", p_kill="37%")
    assert (page.url, page.evaluate("history.length")) == (url, visited)


def test_reloading_or_closing_a_tab_leaves_no_kernel(server, tab):
    page, _ = tab
    others = server.kernels()
    harness.open_room(page, server.url)
    first = server.kernels() - others
    page.reload(wait_until="commit")
    harness.wait_for_frame(page)
    second = server.kernels() - others - first
    assert len(first) == len(second) == 1
    assert survivors(first) == []
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    assert survivors(second) == []


def test_ctrl_c_stops_it_cleanly_and_the_page_says_so(tab, tmp_path):
    page, traffic = tab
    log = tmp_path / "shots.csv"
    log.write_text("run,side,outcome\n" + "7,blue,miss\n" * 3)
    with harness.Server(harness.hotwash("serve", log, "--p-kill", 0.5)) as server:
        harness.open_room(page, server.url)
        expect(headline(page)).to_contain_text("1 run in 8")
        expect(page.locator(".marking")).to_have_text(["MARKING NOT SET"] * 2)
        expect(page.locator(".alarm")).to_be_hidden()
        assert traffic.errors == []
        (kernel,) = server.kernels()
        assert server.interrupt() == 0
        assert not kernel.is_running()
        assert server.token not in server.stderr()
        assert "Traceback" not in server.stderr()
    expect(page.locator(".alarm")).to_contain_text("not answering")
    expect(page.locator(".alarm")).to_be_visible()
    page.close()
    traffic.errors.clear()  # the page's attempts to reconnect

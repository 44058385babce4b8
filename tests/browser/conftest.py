import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from browser import harness

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def chromium():
    if harness.find_browser() is None:
        (pytest.fail if os.getenv("CI") else pytest.skip)(harness.NO_BROWSER)
    with harness.open_browser() as browser:
        yield browser


@contextmanager
def _watched(browser):
    page = harness.new_page(browser)
    traffic = harness.Traffic(page)
    yield page, traffic
    errors = list(traffic.errors)
    if not page.is_closed():
        page.goto("about:blank")  # so that its kernel goes now
    page.context.close()
    assert traffic.urls
    assert traffic.off_loopback() == []
    assert errors == []


@pytest.fixture
def tab(chromium):
    """An empty page and its traffic. An error, or a request off loopback, fails the test."""
    with _watched(chromium) as watched:
        yield watched


@pytest.fixture(scope="session")
def server():
    with harness.Server(harness.hotwash("serve")) as running:
        yield running


@pytest.fixture(scope="session")
def _shared_room(chromium, server):
    with _watched(chromium) as (page, traffic):
        harness.open_room(page, server.url)
        yield page, traffic


@pytest.fixture
def room(_shared_room):
    """One open room for many tests, since a load is slow. Each test sets the inputs that it relies on."""
    page, traffic = _shared_room
    yield page
    faults = traffic.off_loopback() + traffic.errors
    traffic.errors.clear()
    assert faults == []

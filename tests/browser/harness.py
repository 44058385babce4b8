"""Drive Hotwash as a user does: a real server process, and the browser that is installed."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE_S = 40
NO_BROWSER = "No Chromium, Chrome or Edge was found. Install one (on Debian: apt install chromium)."
_WINDOWS = sys.platform == "win32"


def find_browser() -> str | None:
    commands = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"]
    commands += [
        f"{folder}/{app}.app/Contents/MacOS/{app}"
        for folder in ("/Applications", Path.home() / "Applications")
        for app in ("Chromium", "Google Chrome", "Microsoft Edge")
    ]
    commands += [
        str(Path(os.environ[folder], maker, "Application", program))
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if folder in os.environ
        for maker, program in [
            ("Chromium", "chrome.exe"),
            ("Google/Chrome", "chrome.exe"),
            ("Microsoft/Edge", "msedge.exe"),
        ]
    ]
    return next(filter(None, map(shutil.which, commands)), None)


@contextmanager
def open_browser() -> Iterator[Browser]:
    program = find_browser()
    if program is None:
        raise FileNotFoundError(NO_BROWSER)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


def hotwash(*arguments: object) -> list[str]:
    """The command line of `hotwash serve ...` or `hotwash lab ...`, for `Server`."""
    return [sys.executable, "-m", "hotwash_dashboards", *map(str, arguments), "--no-browser"]


class Server:
    """A process that prints its address as its first line. Leaving a `with` block ends it and its children."""

    def __init__(self, command: Sequence[str], cwd: Path | None = None, env: Mapping[str, str] | None = None):
        self._stderr = TemporaryFile()  # noqa: SIM115
        self.process = psutil.Popen(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if _WINDOWS else 0,
        )
        self.url = self.process.stdout.readline().strip()
        if not self.url:
            raise RuntimeError(f"The server exited with {self.process.wait()}:\n{self.stderr()}")

    @property
    def token(self) -> str:
        return self.url.partition("token=")[2]

    def address(self, **inputs: object) -> str:
        return f"{self.url}&{urlencode(inputs)}" if inputs else self.url

    def kernels(self) -> set[psutil.Process]:
        found = set()
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in child.cmdline():
                    found.add(child)
        return found

    def stderr(self) -> str:
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def interrupt(self) -> int:
        """Press Ctrl-C, and give the exit code. Windows can aim only Ctrl-Break at one process."""
        self.process.send_signal(signal.CTRL_BREAK_EVENT if _WINDOWS else signal.SIGINT)
        return self.process.wait(PATIENCE_S)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_error: object) -> None:
        family = [self.process, *self.process.children(recursive=True)] if self.process.is_running() else []
        with suppress(psutil.Error):
            self.interrupt()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.stdout.close()
        self._stderr.close()


def status(url: str) -> int:
    """The answer to a request with no cookies, after any redirect."""
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_S) as response:
            return response.status
    except HTTPError as error:
        return error.code


class Traffic:
    """Every address that a page asks for, and every error that it reports."""

    def __init__(self, page: Page):
        self.urls: list[str] = []
        self.errors: list[str] = []
        page.context.on("request", lambda request: self.urls.append(request.url))
        page.on("websocket", lambda socket: self.urls.append(socket.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: self.errors.append(line.text) if line.type == "error" else None)

    def off_loopback(self) -> list[str]:
        addresses = (urlsplit(url.removeprefix("blob:")) for url in self.urls)
        return [each.geturl() for each in addresses if each.scheme != "data" and each.hostname != "127.0.0.1"]


def new_page(browser: Browser, width: int = 1920, height: int = 1080) -> Page:
    """A page with cookies and a cache of its own."""
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
    page.set_default_timeout(PATIENCE_S * 1000)
    return page


def frames(page: Page) -> int:
    return int(page.locator(".hw").get_attribute("data-frames") or 0)


def wait_for_frame(page: Page, after: int = 0) -> None:
    """Wait until more than `after` frames have been drawn, charts and all."""
    page.wait_for_function("after => document.querySelector('.hw')?.dataset.frames > after", arg=after)


def open_room(page: Page, url: str) -> None:
    page.goto(url, wait_until="commit")
    page.wait_for_selector(".hw[data-connected][data-frames]")


@contextmanager
def redrawn(page: Page) -> Iterator[None]:
    """Wait for the frame that answers the one input made inside the block."""
    before = frames(page)
    yield
    wait_for_frame(page, before)

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import launch  # noqa: F401
from tests.web.scripted import PATIENCE, Night

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--mute-audio"]


def start_browser(chromium, *options):
    # With none on the PATH, Playwright uses its own, or says how to install it.
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    return chromium.launch(executable_path=installed, args=[*QUIET, *options])


@pytest.fixture
def night(monkeypatch):
    """Starts a scripted evening."""
    with ExitStack() as started:
        yield lambda **options: started.enter_context(Night(monkeypatch, **options))


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield start_browser(playwright.chromium)


@pytest.fixture
def page(browser):
    """A tab, in which a script's error or a breach of the content policy fails the test."""
    faults = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    with browser.new_context(
        viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
    ) as tabs:
        tabs.set_default_timeout(PATIENCE * 1000)
        tabs.on("weberror", lambda fault: faults.append(fault.error))
        tabs.on("console", note)
        yield tabs.new_page()
    assert not faults

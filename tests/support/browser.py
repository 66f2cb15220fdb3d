"""The installed Chromium, driven by Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import services

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=services.chromium_path(),
            args=["--test-third-party-cookie-phaseout", "--disable-quic"],
        )


@contextmanager
def tab(browser, viewport=DESKTOP):
    """A page in a fresh profile. A script error or a breach of the content policy fails it."""
    faults = []
    with browser.new_context(viewport=viewport) as context:
        context.set_default_timeout(30_000)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        context.on(
            "console",
            lambda line: "Content Security Policy" in line.text and faults.append(line.text),
        )
        yield context.new_page()
    assert not faults, faults

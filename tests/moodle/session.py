"""Someone signed in to a real Moodle, in its Boost theme and in English."""

from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import Page

from tests.support.browser import DESKTOP, tab


@dataclass
class Session:
    page: Page
    site: str

    def open(self, path, **query):
        self.page.goto(f"{self.site}/{path}?{urlencode(query)}")
        self.settle()
        return self.page

    def settle(self):
        """Moodle's buttons do nothing until its scripts have loaded, and it lists those pending."""
        self.page.wait_for_function("window.M?.util?.pending_js?.length === 0")

    def submit(self, button):
        with self.page.expect_navigation(timeout=120_000):
            self.page.locator(button).click()
        self.settle()

    def press(self, name):
        self.submit(f"role=button[name='{name}']")

    def expand_form(self):
        self.page.get_by_role("button", name="Expand all").click()
        self.settle()


def parameter(url, name):
    return parse_qs(urlsplit(url).query)[name][0]


@contextmanager
def signed_in(browser, site, username, password, viewport=DESKTOP):
    with tab(browser, viewport) as page:
        page.set_default_timeout(60_000)
        # Moodle shows each new user a tour, over the page.
        tour = page.locator("[data-role=flexitour-step] [data-role=end]").first
        page.add_locator_handler(tour, lambda end: end.click())
        session = Session(page, site)
        session.open("login/index.php")
        # A late script replaces the password field with an empty one.
        page.wait_for_load_state("networkidle")
        page.locator("#username").fill(username)
        page.locator("#password").fill(password)
        session.submit("#loginbtn")
        assert "/login/index.php" not in page.url, f"Moodle refused the login of {username}."
        yield session

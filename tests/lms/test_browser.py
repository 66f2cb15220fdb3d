"""Launches in a cross-site frame, with third-party cookies blocked."""

import pytest
from playwright.sync_api import expect

from foke_lti.lms import launch, login
from foke_lti.sandbox import api
from tests.lms.urls import LAUNCHES
from tests.support.browser import tab
from tests.support.sandbox import invitation_url

LAUNCHED = "Launched as student"


@pytest.fixture
def page(browser):
    with tab(browser) as page:
        yield page


@pytest.fixture
def no_partitions(monkeypatch):
    """A browser that does not know the Partitioned attribute ignores it, as Safari did."""
    set_partitioned = login.set_frame_cookie

    def set_unpartitioned(response, name, *args, **options):
        set_partitioned(response, name, *args, **options)
        response.cookies[name]["samesite"] = "None"

    monkeypatch.setattr(login, "set_frame_cookie", set_unpartitioned)


def open_tool(page, school):
    page.goto(api.page_url("tool", school.student.pk))
    return page.frame_locator("#tool")


def silence_storage(page):
    """As in Canvas's mobile apps."""
    page.route(
        "**/sandbox/messages.js", lambda route: route.fulfill(content_type="text/javascript")
    )


def shows(place, heading):
    place.get_by_role("heading", name=heading).wait_for()


def test_a_partitioned_cookie_is_enough(page, school):
    silence_storage(page)
    shows(open_tool(page, school), LAUNCHED)
    assert LAUNCHES.pop().cookies_work


@pytest.mark.parametrize("dialect", ["canvas"])
def test_platform_storage_needs_no_cookie(page, school, no_partitions):
    shows(open_tool(page, school), LAUNCHED)
    assert not LAUNCHES.pop().cookies_work


def test_with_neither_a_new_tab_works_although_hints_work_once(page, school, no_partitions):
    silence_storage(page)
    offer = open_tool(page, school).get_by_role("link", name="Open in a new tab")
    with page.context.expect_page() as opened:
        offer.click()
    shows(opened.value, LAUNCHED)
    assert [each.cookies_work for each in LAUNCHES] == [True]


@pytest.mark.parametrize("dialect", ["canvas"])
def test_storage_of_an_unknown_site_is_not_believed(page, school, no_partitions, monkeypatch):
    monkeypatch.setattr(launch, "_storage_origins", lambda *_: ["https://other.example"])
    shows(open_tool(page, school), "FOKE could not open")
    assert not LAUNCHES


@pytest.mark.parametrize("dialect", ["moodle"])
def test_registration_in_the_lms_s_frame_closes_when_the_admin_has_read_it(page, lms_site):
    page.goto(api.page_url("admin", lms_site.pk))
    page.get_by_label("Registration URL").fill(invitation_url())
    page.get_by_role("button", name="Register").click()
    page.frame_locator("#tool").get_by_role("button", name="Back to the LMS").click()
    expect(page.get_by_text("Client ID")).to_be_visible(timeout=30_000)

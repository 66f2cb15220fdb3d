"""Pages in a browser that has no cookie for them, when things go wrong around the user."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from foke_lti.courses.access import SECRET_HEADER
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Visit
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.links import place, set_open
from foke_lti.learning.retries import reveal
from tests.journey.steps import open_tab
from tests.learning.mapped import mapped_course
from tests.support.browser import tab
from tests.support.course import HOMEWORK
from tests.support.people import Person, new_course


@pytest.fixture
def enter(browser, foke_url):
    """Only the first request is given the secret, as by a launch."""
    with tab(browser) as page:

        def enter(person, *address):
            headers = {SECRET_HEADER: person.visit.secret}
            page.route("**/visit/**", lambda route: route.continue_(headers=headers), times=1)
            page.goto(foke_url + person.visit.url(*address))
            return page

        yield enter


def test_links_work_while_a_worker_is_awaited_and_after(enter):
    course = new_course()
    page = enter(Person(course), "path")
    for _ in range(2):
        page.wait_for_event("requestfinished", lambda request: request.url.endswith("/path/"))
    link = page.get_by_role("link", name="your map")
    link.focus()
    for _ in range(2):
        page.wait_for_event("requestfinished")
    expect(link).to_be_focused()
    link.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("My map")

    build_map.owe(course.id)
    enter(Person(course, "teacher"), "overview")
    build_map.owed(course.id).delete()
    with page.expect_response("**/overview/") as refreshed:
        page.get_by_role("link", name="Refresh this page").click()
    assert refreshed.value.ok


def test_typed_text_outlasts_a_refusal(enter):
    homework = save_homework(new_homework(new_course()), **HOMEWORK)
    place(homework.link, points=None, due_at=None)
    page = enter(Person(homework.link.course), "my-homework", homework.pk)
    typed = "word " * 2001

    def hand_in(refusal):
        page.get_by_role("button", name="Hand in").click()
        page.get_by_text(refusal).wait_for()
        expect(page.get_by_label("Your answer")).to_have_value(typed)

    page.get_by_label("Your answer").focus()
    page.keyboard.insert_text(typed)
    hand_in("at most 10000 characters")
    set_open(homework.link, is_open=False)
    hand_in("has been closed or removed")

    set_open(homework.link, is_open=True)
    open_tab(page, "My map")
    set_open(homework.link, is_open=False)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("This is not here")

    set_open(homework.link, is_open=True)
    open_tab(page, "Homework")
    page.get_by_role("link", name=HOMEWORK["title"]).click()
    page.get_by_label("Your answer").wait_for()
    Visit.objects.update(expires_at=timezone.now())
    hand_in("This visit has ended")
    assert not homework.submissions.exists()


def answered(enter, choice):
    student = Person(course := mapped_course())
    page = enter(student, "practise", course.id_of["Factoring"])
    page.get_by_label(choice, exact=True).check()
    page.locator("form button.primary").click()
    page.get_by_text("Updating your mastery").wait_for()
    return student, page


def test_new_mastery_arrives_on_the_answer_page_and_leaves_a_retry_alone(enter, work):
    student, page = answered(enter, "no")
    page.get_by_label("yes", exact=True).check()
    work()
    expect(page.locator("#live")).to_contain_text("Factoring")
    expect(page.get_by_label("yes", exact=True)).to_be_checked()

    reveal(student.member.evidence.get())  # as in another tab
    page.get_by_role("button", name="Try again").click()
    page.get_by_text("The answer:").wait_for()
    assert student.member.evidence.count() == 1


def test_a_poll_takes_back_only_its_own_trouble(enter, work):
    _, page = answered(enter, "no")
    toast = page.locator("#trouble")
    page.route("**/visit/**", lambda route: route.abort())
    expect(toast).to_be_visible()
    page.unroute("**/visit/**")
    expect(toast).to_be_hidden()

    def refuse(route):
        if route.request.method == "POST":
            return route.fulfill(status=404, headers={"Foke-Refusal": "Not saved"})
        return route.fallback()

    page.route("**/visit/**", refuse)
    page.get_by_label("yes", exact=True).check()
    page.get_by_role("button", name="Try again").click()
    expect(toast).to_have_text("Not saved")
    work()
    expect(page.locator("#live")).to_contain_text("Factoring")
    expect(toast).to_have_text("Not saved")

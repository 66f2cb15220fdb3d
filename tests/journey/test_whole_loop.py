"""The main job, from an invitation to the gradebook, with nothing stood in for but the LMS."""

import re

import pytest
from playwright.sync_api import expect

from foke_lti.courses.models import Question
from foke_lti.sandbox import api
from tests.journey import steps
from tests.journey.steps import enter
from tests.support import course as small
from tests.support import service
from tests.support.browser import PHONE, tab
from tests.support.services import wait_for

pytestmark = pytest.mark.journey


@pytest.fixture
def foke(transactional_db, settings):
    with service.running(
        redis=True,
        DATABASE_URL=service.address_of_test_database(),
        FOKE_SECRET_KEY=settings.SECRET_KEY,
        FOKE_SANDBOX="1",
        FOKE_LLM=service.SMALL_LLM,
    ) as running:
        settings.FOKE_URL = running.url
        yield running


def test_from_an_invitation_to_the_gradebook(browser, foke, subtests):
    # One service for both, since most of the time goes to loading its models.
    for dialect in ("moodle", "canvas"):
        with subtests.test(dialect), tab(browser) as desk, tab(browser, PHONE) as phone:
            course = api.add_course(api.create_site(dialect), "Arithmetic")
            teacher = api.enrol(course, "Teacher One", "teacher")
            student = api.enrol(course, "Student One")
            api.enrol(course, "Student Two")

            register(desk, course.site, foke.run("invite"))
            bring_material(desk, teacher)
            add_links(desk, teacher)
            learn(phone, student)
            mark(desk, teacher)
            read_the_gradebook(desk, teacher)
    questions = Question.objects.filter(is_activity=False)
    assert questions.count() == questions.filter(analysed=True).count() == 10


def register(page, site, invitation):
    page.goto(api.page_url("admin", site.pk))
    page.get_by_label("Registration URL").fill(invitation)
    page.get_by_role("button", name="Register").click()
    page.frame_locator("#tool").get_by_role("button", name="Back to the LMS").click()
    page.get_by_text("Client ID").wait_for()


def bring_material(page, teacher):
    tool = enter(page, teacher, "Open FOKE")
    expect(tool.locator("body")).to_have_attribute("data-role", "teacher", timeout=30_000)
    tool.get_by_role("link", name=re.compile(r"^\d students?$")).click()
    tool.get_by_role("link", name="Student Two").wait_for()
    steps.upload(tool, small.FILES)
    steps.wait_for_tags(tool)
    steps.open_to_students(tool)
    carpet = tool.get_by_role("listitem").filter(has_text="Carpet")
    expect(carpet.locator(".tag").first).to_have_text("Area")


def add_links(page, teacher):
    tool = enter(page, teacher, "Add from FOKE")
    steps.write_homework(tool, **small.HOMEWORK)
    steps.choose(tool, "My learning path", graded=True)
    steps.choose(tool, small.HOMEWORK["title"], graded=True)
    steps.add_to_course(tool)
    page.get_by_role("heading", name="Activities").wait_for()
    if teacher.course.site.dialect == "canvas":
        for title in ("My learning path", small.HOMEWORK["title"]):
            with page.expect_navigation():
                page.get_by_role("button", name=f"Publish {title}").click()


def learn(page, student):
    tool = enter(page, student, "My learning path")
    assert steps.next_step(tool)[0] == "Read: Adding fractions"
    expect(tool.locator("body")).to_have_attribute("data-role", "student")
    steps.go_to_a_question(tool)
    after_a_miss = steps.answer(tool, small.WRONG)
    steps.open_tab(tool, "Next step")
    assert "You missed your first question on Adding fractions" in steps.next_step(tool)[1]
    steps.go_to_a_question(tool)
    assert steps.answer(tool, small.RIGHT) > after_a_miss

    feedback = steps.hand_in(enter(page, student, small.HOMEWORK["title"]), small.HALF_AN_ANSWER)
    assert small.HALF_AN_ANSWER in feedback
    assert re.search(r"Read: .*Area", feedback)


def mark(page, teacher):
    tool = enter(page, teacher, "Open FOKE")
    steps.open_tab(tool, "Class")
    tool.get_by_role("rowheader", name="Adding fractions").wait_for()
    assert ("Student One", small.HOMEWORK["title"]) not in api.gradebook(teacher.course)
    steps.release(tool, small.HOMEWORK["title"], "Student One", mark=6, comment="Add the area.")


def read_the_gradebook(page, teacher):
    def row():
        page.goto(api.page_url("grades", teacher.pk))
        shown = page.get_by_role("row", name="Student One").inner_text()
        # Two of the five questions are done.
        return "6 / 10" in shown and "4 / 10" in shown and shown

    shown = wait_for(row, what="both marks in the gradebook")
    assert shown.count("Add the area.") == 1
    assert "Your next steps:" in shown
    assert "Adding fractions" in shown

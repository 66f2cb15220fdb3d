"""A student's sitting on a phone, in a frame that has neither cookies nor storage."""

import zipfile

import pytest
from django.utils.timezone import now
from playwright.sync_api import expect

from foke_lti.courses.models import Course, Declined, Unsent, Visit
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.links import place
from foke_lti.sandbox import api
from tests.journey import steps
from tests.journey.steps import press
from tests.support import course as small
from tests.support.browser import PHONE, tab
from tests.support.people import with_small_material
from tests.support.services import wait_for

pytestmark = pytest.mark.journey
PATH, QUESTION = "My learning path", "How do I multiply fractions?"


@pytest.fixture
def published(school, work):
    school.launch(school.teacher)
    course = with_small_material(Course.objects.get(), work)
    school.deep_link(lambda picker: picker.submit(fields={"offer": "path", "path-graded": "on"}))
    place(save_homework(new_homework(course), **small.HOMEWORK).link, points=None, due_at=None)


@pytest.mark.parametrize("dialect", ["moodle"])
def test_from_one_tap_to_signing_out(browser, school, published, worker):
    with tab(browser, PHONE) as page:
        practise_across_two_launches(page, school.student)
        tool = ask_across_a_dropped_connection(page, school)
        steps.open_tab(tool, "Homework")
        press(tool, small.HOMEWORK["title"])
        steps.hand_in(tool, small.HALF_AN_ANSWER)
        look_at_their_own(page, tool)
        assert not Unsent.objects.exists()

        press(tool, "Sign out")
        tool.get_by_text("You have signed out").wait_for()
        page.frame("tool").evaluate("history.back()")
        tool.get_by_role("heading", name="Open FOKE from your course").wait_for()


def practise_across_two_launches(page, student):
    tool = steps.enter(page, student, PATH)
    assert all(steps.next_step(tool))
    steps.go_to_a_question(tool)
    expect(tool.get_by_text("min to go")).to_be_visible()
    showing = tool.locator("[name=showing]").input_value()
    tool.get_by_role("radio", name=small.RIGHT).check()
    wait_for(Unsent.objects.exists, what="the unsent answer")
    Visit.objects.update(expires_at=now())
    press(tool, "Check my answer")
    expect(tool.get_by_role("alert")).to_contain_text("what you typed will be there")

    tool = steps.enter(page, student, PATH)
    tool.locator("#unsent").get_by_role("link").click()
    expect(tool.get_by_role("radio", name=small.RIGHT)).to_be_checked(timeout=30_000)
    expect(tool.locator("[name=showing]")).to_have_value(showing)
    press(tool, "Check my answer")
    tool.get_by_role("heading", name="That is right").wait_for()


def ask_across_a_dropped_connection(page, school):
    tool = page.frame_locator("#tool")
    box = tool.get_by_label("What would you like explained?")
    steps.open_tab(tool, "Ask")
    wait_for(lambda: not Unsent.objects.exists(), what="the sent answer to be forgotten")
    page.context.set_offline(True)
    box.fill(QUESTION)
    tool.get_by_role("button", name="Ask", exact=True).click()
    expect(tool.get_by_role("alert")).to_contain_text("check your connection")
    page.context.set_offline(False)
    wait_for(Unsent.objects.exists, what="the unsent question")

    # Somebody else borrows the phone.
    steps.next_step(steps.enter(page, api.enrol(school.course, "Student Two"), PATH))
    expect(tool.locator("#unsent")).to_be_hidden()
    steps.open_tab(tool, "Ask")
    expect(box).to_be_empty()

    steps.open_tab(steps.enter(page, school.student, PATH), "Ask")
    expect(box).to_have_value(QUESTION)
    tool.get_by_role("button", name="Ask", exact=True).click()
    tool.get_by_text("multiply the numerators").first.wait_for(timeout=steps.WORKER)
    return tool


def look_at_their_own(page, tool):
    press(tool, "My progress")
    expect(tool.get_by_role("cell").first).to_have_text("1", timeout=steps.WORKER)
    expect(tool.get_by_role("img", name="How much of your map")).to_be_visible()

    press(tool, "What is graded")
    expect(tool.locator("main ul").first).to_contain_text(f"{PATH}20% done")
    expect(tool.locator("main ul").last).to_contain_text(small.HOMEWORK["title"])

    press(tool, "My data and AI")
    press(tool, "Decline AI in all my courses")
    tool.get_by_text("AI is off for you").wait_for()
    assert Declined.objects.exists()
    with page.expect_download() as download:
        press(tool, "Download my data")
    with zipfile.ZipFile(download.value.path()) as files:
        assert any(QUESTION.encode() in files.read(name) for name in files.namelist())

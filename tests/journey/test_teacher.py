"""A teacher's first quarter of an hour, and then a week later on a phone."""

from datetime import timedelta

import pytest
from django.utils.timezone import now
from playwright.sync_api import expect

from foke_lti.courses.models import Course
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence
from foke_lti.learning.tracing import trace_member
from foke_lti.sandbox import api
from tests.journey import steps
from tests.journey.steps import press
from tests.support import course as small
from tests.support.browser import PHONE, tab
from tests.support.services import wait_for

pytestmark = pytest.mark.journey


@pytest.mark.parametrize("dialect", ["moodle"])
def test_from_the_first_launch_to_reteaching(browser, school, worker):
    students = [school.student, *(api.enrol(school.course, f"Student {n}") for n in "23")]
    assistant = api.enrol(school.course, "Assistant", "assistant")
    with tab(browser) as desk, tab(browser, PHONE) as phone:
        set_up(desk, school.teacher)
        school.launch(assistant)
        a_week_passes(Course.objects.get(), students[:2])
        reteach(phone, school.teacher)
        tool = steps.enter(phone, school.student, "My learning path")
        assert steps.next_step(tool)[0] == "Extra practice: Adding fractions"
        share_the_class(desk, school.teacher)

        tool = steps.enter(phone, assistant, "Open FOKE")
        expect(tool.get_by_text("1 of 1 needs work on this")).to_be_visible()
        expect(tool.get_by_role("link", name="Student One")).to_have_count(0)


def set_up(page, teacher):
    tool = steps.enter(page, teacher, "Open FOKE")
    press(tool, "Start")
    steps.add_files(tool, small.FILES)
    steps.wait_for_tags(tool)

    # They leave, and come back to the same place.
    tool = steps.enter(page, teacher, "Open FOKE")
    press(tool, "Continue")
    expect(tool.get_by_text("step 2 of 5")).to_be_visible()
    press(tool, "Good enough")
    for done in range(5):
        tool.get_by_text(f"You have checked {done} of 5").wait_for()
        tool.locator(".candidate").first.press("Enter")
    press(tool, "Next: try it as a student")
    press(tool, "Try the ticked")
    steps.go_to_a_question(tool)
    steps.answer(tool, small.RIGHT)
    press(tool, "Back to teaching")
    press(tool, "Continue")
    expect(tool.get_by_text("2 of 2 lessons, and 5 of 5 questions")).to_be_visible()

    tool = steps.enter(page, teacher, "Add from FOKE")
    steps.choose(tool, "My learning path", graded=False)
    steps.add_to_course(tool)
    page.get_by_role("heading", name="Activities").wait_for()
    tool = steps.enter(page, teacher, "Open FOKE")
    expect(tool.get_by_text("No student has answered yet")).to_be_visible()


def a_week_passes(course, students):
    """Two students keep missing the same questions, and one of them hands in a homework."""
    members = [course.members.get(user_id=each.person.lti_id) for each in students]
    questions = list(course.questions.filter(tags__concept__name="Adding fractions"))
    results = [
        Result(member.id, question, f"{question.id}-{day}", 0, now() - timedelta(day), given="3/8")
        for member in members
        for question in questions
        for day in (1, 3, 5)
    ]
    record(Evidence.Source.API, results)
    homework = save_homework(new_homework(course), **small.HOMEWORK)
    homework.submissions.create(member=members[0], text=small.HALF_AN_ANSWER, current=True)
    wait_for(lambda: not trace_member.owed(*(member.id for member in members)), what="mastery")


def reteach(page, teacher):
    tool = steps.enter(page, teacher, "Open FOKE")
    card = tool.get_by_role("article").filter(has_text="Adding fractions")
    expect(card).to_contain_text("2 of 2 need work on this", timeout=steps.WORKER)
    expect(card).to_contain_text("2 students answered 3/8")
    expect(tool.get_by_role("region", name="Inactive")).to_contain_text("Student 3")
    press(card, "Assign practice to 2 students")
    expect(card).to_contain_text("0 of 2 have finished")
    press(tool.get_by_role("region", name="Stuck"), "Student One")
    tool.get_by_role("heading", name="The answers behind it").wait_for()

    steps.open_tab(tool, "Inbox")
    press(tool.locator("main"), "Mark")
    tool.get_by_role("link", name="Start marking").wait_for()


def share_the_class(page, teacher):
    tool = steps.enter(page, teacher, "Open FOKE")
    steps.open_tab(tool, "People")
    press(tool, "Groups and assistants")
    tool.get_by_label("Name of the group").fill("Lab")
    press(tool, "Make a group")
    tool.get_by_label("Student 2").check()
    press(tool, "Save the group")
    tool.get_by_role("checkbox", name="Lab").check()
    press(tool, "Limit to the ticked groups")
    tool.get_by_text("Assistant now sees only").wait_for()

    steps.open_tab(tool, "Heat map")
    tool.get_by_label("Group").select_option(label="Lab")
    press(tool, "Filter")
    expect(tool.get_by_role("rowheader")).to_have_text(["Student 2"])
    with page.expect_download() as download:
        press(tool, "Download CSV")
    _, row = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert row.startswith('"Student 2"')

"""FOKE in a real Moodle, with third-party cookies blocked. docs/lti.md says how to run this."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.journey import steps
from tests.moodle import admin, gradebook, teaching
from tests.moodle.school import ASSISTANT, STUDENTS, TEACHER
from tests.moodle.teaching import launch
from tests.support import course as small
from tests.support.browser import PHONE, tab

pytestmark = pytest.mark.skipif(not os.environ.get("MOODLE_URL"), reason="MOODLE_URL is not set")

PATH, HOMEWORK = "My learning path", small.HOMEWORK["title"]
ONE, TWO, THREE = STUDENTS
COMMENT = "Add the area: is 3 < 4 & <b>why</b>?"


@pytest.fixture(autouse=True)
def patient_assertions():
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)


def class_list(session, course):
    """Synced with Moodle's roster."""
    tool = launch(session, course, "Open FOKE")
    tool.get_by_role("link", name=re.compile(r"^\d students?$")).click()
    with session.page.expect_response(lambda answer: answer.request.method == "POST"):
        tool.get_by_role("button", name="Update from the course").click()
    tool.locator("body:not(.htmx-request):not(:has(.htmx-request))").wait_for()
    tool.get_by_text("The work of those who leave is kept").wait_for()
    return tool


def go_to_a_question(tool):
    """By the map, since the path begins with the opening check, which shows no mastery."""
    steps.open_tab(tool, "My map")
    tool.get_by_role("link", name="Adding fractions", exact=True).click()
    tool.get_by_role("link", name="Try a question").click()


def answer_one(session, course, choice):
    tool = launch(session, course, PATH)
    go_to_a_question(tool)
    return steps.answer(tool, choice)


def choose_practice(school, course, name, points):
    """One link, which Moodle puts into the activity's form."""
    tool = school.picker(course)
    card = steps.choose(tool, "Practice", graded=points is not None)
    card.get_by_label("Name in the course").fill(name)
    card.get_by_label("Area", exact=True).check()
    if points:
        card.get_by_label("Points").fill(str(points))
    steps.add_to_course(tool)
    page = school.session(TEACHER).page
    expect(page.locator("#id_name")).to_have_value(name)
    expect(page.locator("#contentitem-page-iframe")).to_have_count(0)


def hand_in_and_release(school, course, student, mark, comment):
    feedback = steps.hand_in(
        launch(school.session(student, PHONE), course, HOMEWORK), small.HALF_AN_ANSWER
    )
    assert small.HALF_AN_ANSWER in feedback
    teacher = school.session(TEACHER)
    assert gradebook.grader_report(teacher, course)[student][HOMEWORK] == "-"
    steps.release(
        launch(teacher, course, "Open FOKE"), HOMEWORK, student, mark=mark, comment=comment
    )
    gradebook.wait_for_marks(teacher, course, student, {HOMEWORK: f"{mark:.2f}"})


@pytest.fixture(scope="module")
def marked(school, course):
    hand_in_and_release(school, course, ONE, 6, COMMENT)


def test_a_teacher_launches_in_a_frame_without_cookies_and_gets_the_roster(school, course):
    tool = class_list(school.session(TEACHER), course)
    expect(tool.locator("body")).to_have_attribute("data-role", "teacher")
    probe = "() => (document.cookie = 'probe=1; SameSite=None; Secure', document.cookie)"
    assert "probe" not in tool.locator("body").evaluate(probe)
    for name in STUDENTS:
        expect(tool.get_by_role("link", name=name)).to_be_visible()


def test_one_deep_linking_adds_every_kind_and_only_the_columns_asked_for(school, course):
    student = school.session(ONE, PHONE)
    headings = {
        PATH: "Your next step",
        HOMEWORK: small.HOMEWORK["prompt"],
        "Practice": "Check my answer",
        "Opening check": "I do not know this yet",
        "Ask the course": "Ask the course",
    }
    assert teaching.activities(student, course)[1:6] == list(headings)
    for name, text in headings.items():
        expect(launch(student, course, name).locator("main")).to_contain_text(
            text, ignore_case=True
        )
    columns = gradebook.grader_report(school.session(TEACHER), course)[ONE]
    assert set(columns) == {PATH, HOMEWORK}


def test_answers_move_mastery_and_the_gradebook_gets_the_next_steps(school, course):
    student = school.session(ONE, PHONE)
    after_a_miss = answer_one(student, course, small.WRONG)
    assert answer_one(student, course, small.RIGHT) > after_a_miss
    # Two of the five questions are done.
    gradebook.wait_for_marks(school.session(TEACHER), course, ONE, {PATH: "4.00"})
    mark, points, feedback = gradebook.user_report(student, course, PATH)
    assert (mark, points) == ("4.00", "0–10")
    assert re.search(r"Your next steps:\s+1\. .+", feedback)


def test_a_released_mark_reaches_the_student_with_its_feedback_as_typed(school, course, marked):
    mark, points, feedback = gradebook.user_report(school.session(ONE, PHONE), course, HOMEWORK)
    assert (mark, points, feedback) == ("6.00", "0–10", COMMENT)


def test_the_gradebook_leads_to_that_students_work(school, course, marked):
    tool = gradebook.review(school.session(TEACHER), course, ONE, HOMEWORK)
    expect(tool.get_by_role("heading", level=1)).to_have_text(ONE)
    expect(tool.get_by_role("mark")).to_have_text(small.HALF_AN_ANSWER)
    tool = gradebook.review_own(school.session(ONE), course, HOMEWORK)
    expect(tool.locator("body")).to_have_attribute("data-role", "student")
    expect(tool.locator("main")).to_contain_text(COMMENT)


def test_a_mark_edited_in_moodle_wins(school, course):
    teacher = school.session(TEACHER)
    hand_in_and_release(school, course, TWO, 5, "Half of it.")
    gradebook.override(teacher, course, TWO, HOMEWORK, 9)
    tool = launch(teacher, course, "Open FOKE")
    steps.release(tool, HOMEWORK, TWO, mark=3, comment="Less than half.")
    steps.open_tab(tool, "Grades")
    expect(tool.get_by_text("1 changed in the gradebook")).to_be_visible()
    assert gradebook.user_report(school.session(TWO), course, HOMEWORK)[::2] == (
        "9.00",
        "Half of it.",
    )
    # An override hides whatever a tool sends, so only removing it shows that nothing was sent.
    gradebook.override(teacher, course, TWO, HOMEWORK, None)
    assert gradebook.grader_report(teacher, course)[TWO][HOMEWORK] == "5.00"

    # FOKE now shows the teacher the edit, so this release overrules it.
    tool = launch(teacher, course, "Open FOKE")
    steps.release(tool, HOMEWORK, TWO, mark=7, comment="Most of it.")
    gradebook.wait_for_marks(teacher, course, TWO, {HOMEWORK: "7.00"})


def test_a_link_that_was_never_saved_gets_a_column_only_on_request(school, course):
    teacher, student = school.session(TEACHER), school.session(TWO)
    choose_practice(school, course, "Unsaved", points=10)
    teacher.press("Cancel")
    teaching.set_editing(teacher, False)
    # Both links practise the same question.
    steps.answer(launch(student, course, "Practice"), small.RIGHT)

    assert "Unsaved" not in gradebook.grader_report(teacher, course)[TWO]
    tool = launch(teacher, course, "Open FOKE")
    steps.open_tab(tool, "Grades")
    card = tool.locator("section", has_text="Unsaved")
    card.get_by_role("button", name="Add the column").click()
    expect(card).to_contain_text("1 sent")
    gradebook.wait_for_marks(teacher, course, TWO, {"Unsaved": "10.00"})


def test_a_leaver_is_deactivated_and_their_work_is_kept(school, course):
    answer_one(school.session(THREE), course, small.RIGHT)
    teacher = school.session(TEACHER)
    teaching.unenrol(teacher, course, THREE)
    tool = class_list(teacher, course)
    expect(tool.get_by_role("listitem").filter(has_text="Not enrolled")).to_contain_text(THREE)
    tool.get_by_role("link", name=THREE).click()
    expect(tool.get_by_text("Answered:")).to_have_count(1)


def test_a_non_editing_teacher_keeps_their_rights_and_is_never_graded(school, course):
    assistant = school.session(ASSISTANT)
    # Moodle's roster calls them a learner.
    tool = class_list(assistant, course)
    row = tool.get_by_role("listitem").filter(has_text=ASSISTANT)
    expect(row).to_contain_text("Assistant, not counted")
    steps.open_tab(tool, "This week")
    tool.get_by_role("button", name="Try it as a student").click()
    steps.next_step(tool)
    go_to_a_question(tool)
    tool.get_by_role("radio", name=small.RIGHT).check()
    tool.get_by_role("button", name="Check my answer").click()
    expect(tool.get_by_role("button", name="Check my answer")).to_have_count(0)

    tool = launch(assistant, course, "Open FOKE")
    steps.open_tab(tool, "Grades")
    tool.locator("section", has_text=PATH).get_by_role("link", name="Each student").click()
    expect(tool.get_by_role("heading", level=1)).to_have_text(PATH)
    expect(tool.locator("main")).not_to_contain_text(ASSISTANT)


def test_without_names_foke_works_and_tells_the_admin(school, foke, browser, request):
    admin.share_names(school.admin, school.tool, "Never")
    request.addfinalizer(lambda: admin.share_names(school.admin, school.tool, "Always"))
    course = school.add_course("Nameless", {TEACHER: "editingteacher", ONE: "student"})
    school.add_plain_link(course, "Open FOKE")
    tool = launch(school.session(ONE), course, "Open FOKE")
    expect(tool.locator("body")).to_have_attribute("data-role", "student")
    tool = class_list(school.session(TEACHER), course)
    expect(tool.get_by_role("link", name=re.compile(r"^Student \d+$"))).to_have_count(1)
    with tab(browser) as page:
        page.goto(foke.run("admin"))
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text("No names")).to_be_visible()


@pytest.mark.parametrize("options", [[], ["--now"]], ids=["with overlap", "at once"])
def test_moodle_accepts_a_link_signed_after_a_key_rotation(school, course, foke, options):
    foke.run("rotate_keys", *options)
    teacher, name = school.session(TEACHER), f"Rotated {len(options)}"
    choose_practice(school, course, name, points=25)
    teaching.save_activity(teacher)
    assert gradebook.user_report(school.session(ONE), course, name)[1] == "0–25"


def test_a_copied_course_gets_the_content_and_columns_of_its_own(school, course, marked):
    copy = school.copy_course(course, "Next term", {TEACHER: "editingteacher", ONE: "student"})
    teacher = school.session(TEACHER)
    tool = launch(teacher, copy, "Open FOKE")
    expect(tool.get_by_role("heading", name="Copy from “Arithmetic”")).to_be_visible()
    tool.get_by_role("button", name="Copy into this course").click()
    expect(tool.get_by_text("Copied on")).to_contain_text("5 questions, 1 homework")
    expect(tool.get_by_text("Copied on")).to_contain_text("2 lessons")

    hand_in_and_release(school, copy, ONE, 8, "Better.")
    answer_one(school.session(ONE), copy, small.RIGHT)
    gradebook.wait_for_marks(teacher, copy, ONE, {PATH: "2.00"})
    assert gradebook.grader_report(teacher, course)[ONE][HOMEWORK] == "6.00"

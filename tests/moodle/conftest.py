"""Each fixture is a step of the main job, taken once and shared by the tests that follow it."""

import os

import pytest
from playwright.sync_api import expect

from tests.journey import steps
from tests.moodle import school as schools
from tests.moodle import teaching
from tests.moodle.school import ROLES, TEACHER
from tests.support import course as small
from tests.support import service


@pytest.fixture(scope="module")
def foke():
    with service.running(port=os.environ.get("MOODLE_FOKE_PORT")) as running:
        yield running


@pytest.fixture(scope="module")
def school(browser, foke):
    login = (os.environ[name] for name in ("MOODLE_URL", "MOODLE_ADMIN", "MOODLE_PASSWORD"))
    with schools.opened(browser, *login) as school:
        school.register(foke.run("invite"))
        yield school


@pytest.fixture(scope="module")
def course(school):
    """With its material open to students, and one link of each kind."""
    course = school.add_course("Arithmetic", ROLES)
    school.add_plain_link(course, "Open FOKE")
    teacher = school.session(TEACHER)
    tool = teaching.launch(teacher, course, "Open FOKE")
    steps.upload(tool, small.FILES)
    steps.wait_for_tags(tool)
    steps.open_to_students(tool)

    tool = school.picker(course)
    steps.write_homework(tool, **small.HOMEWORK)
    steps.choose(tool, "My learning path", graded=True)
    steps.choose(tool, small.HOMEWORK["title"], graded=True)
    steps.choose(tool, "Practice", graded=False).get_by_label("Area", exact=True).check()
    steps.choose(tool, "Opening check", graded=False)
    steps.choose(tool, "Ask the course", graded=None)
    steps.add_to_course(tool)
    summary = teacher.page.locator("[data-attribute=dynamic-import]")
    expect(summary).to_contain_text("Ask the course", timeout=60_000)
    teaching.save_activity(teacher)
    return course

"""Moodle's gradebook, as its teachers and students see it."""

import time

from tests.moodle.session import parameter
from tests.moodle.teaching import frame_of

GRADE_ANALYSIS = ".dropdown-menu.show a:has-text('Grade analysis')"


def grader_report(teacher, course):
    """Each student's marks by column, as shown."""
    page = teacher.open("grade/report/grader/index.php", id=course)
    columns = _columns(page)
    return {
        row.locator("a.username").evaluate("link => link.lastChild.textContent").strip(): {
            title: row.locator(f"td[data-itemid='{item}'] .gradevalue").inner_text()
            for title, item in columns.items()
        }
        for row in page.locator("tr.userrow").all()
    }


def _columns(page):
    headers = page.locator("th.item[data-itemid]").all()
    return {
        header.locator(".gradeitemheader").inner_text(): header.get_attribute("data-itemid")
        for header in headers
    }


def wait_for_marks(teacher, course, student, marks):
    deadline = time.monotonic() + 120
    while True:
        shown = grader_report(teacher, course)[student]
        if marks.items() <= shown.items():
            return
        assert time.monotonic() < deadline, f"{student} has {shown}, not {marks}."
        time.sleep(1)


def user_report(student, course, title):
    """The mark, range and feedback that a student sees for one column."""
    page = student.open("grade/report/user/index.php", id=course)
    row = page.locator("table.user-grade tr").filter(has=page.get_by_role("link", name=title))
    mark, points, feedback = (
        row.locator(f"td.column-{name}").inner_text() for name in ("grade", "range", "feedback")
    )
    # The mark shares its cell with a menu.
    return mark.split()[0], points, feedback.strip()


def review_own(student, course, title):
    """Follows a student's own mark to their work, and returns FOKE's frame."""
    page = student.open("grade/report/user/index.php", id=course)
    row = page.locator("table.user-grade tr").filter(has=page.get_by_role("link", name=title))
    row.get_by_role("button", name="Actions").click()
    student.submit(GRADE_ANALYSIS)
    return frame_of(student)


def review(teacher, course, student, title):
    """Follows a mark to the student's work, and returns FOKE's frame."""
    page = teacher.open("grade/report/grader/index.php", id=course)
    row = page.locator("tr.userrow").filter(has_text=student)
    cell = row.locator(f"td[data-itemid='{_columns(page)[title]}']")
    cell.get_by_role("button", name="Cell actions").click()
    teacher.submit(GRADE_ANALYSIS)
    return frame_of(teacher)


def override(teacher, course, student, title, mark):
    """A mark of None removes the override."""
    page = teacher.open("grade/report/grader/index.php", id=course)
    user = parameter(page.locator("a.username", has_text=student).get_attribute("href"), "id")
    teacher.open(
        "grade/edit/tree/grade.php", courseid=course, itemid=_columns(page)[title], userid=user
    )
    page.locator("#id_overridden").set_checked(mark is not None)
    if mark is not None:
        page.locator("#id_finalgrade").fill(str(mark))
    teacher.press("Save changes")

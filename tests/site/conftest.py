import pytest

from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.links import place
from foke_lti.learning.models import Link
from foke_lti.learning.summaries import catch_up
from foke_lti.lms import outbox
from foke_lti.tutor.models import Exchange
from tests.support import course as small
from tests.support.people import Person


@pytest.fixture
def course_in_use(small_course, work):
    """A teacher and a student, with something on each of their pages."""
    course = small_course
    teacher = Person(course, "teacher", name="Teacher One")
    student = Person(course, name="Student One")
    homework = save_homework(new_homework(course), **small.HOMEWORK)
    practice = Link(course=course, key="practice", kind="practice", title="Practice")
    for link in (
        homework.link,
        practice,
        Link(course=course, key="check", kind="check", title="C"),
    ):
        place(link, points=None, due_at=None)
    area = course.concepts.get(name="Area")
    practice.concepts.add(area)
    for _ in range(2):
        student.answer(student.get("practise", area.id), small.WRONG)
    student.post("my-homework", {"text": small.HALF_AN_ANSWER}, homework.pk)
    student.post("tutor", {"question": "What is a perimeter?"})
    student.post("react", {"report": "Too short"}, Exchange.objects.get().id)
    teacher.post("drafts", {"concept": area.id})
    course.groups.create(name="Lab").members.add(student.member)
    work()
    catch_up(course)
    work()
    # Added last, since this course has no LMS to send to.
    practice.column = outbox.column_for(course.context, practice.key, practice.title, 10)
    practice.save()
    return teacher, student

"""Odd input, and a teacher who does things in another order."""

import re

import pytest

from foke_lti.courses import bank, material
from foke_lti.courses.access import REFUSAL_HEADER
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.feedback import write_feedback
from foke_lti.homework.handing_in import hand_in
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.links import place
from foke_lti.learning.models import Link
from foke_lti.site import urls
from tests.site.crawl import patterns_in
from tests.support.course import HOMEWORK, RIGHT
from tests.support.people import Person, new_course, text_of

pytestmark = pytest.mark.django_db


def test_an_id_of_any_size_gives_a_page_with_a_way_on():
    for role in ("teacher", "student"):
        person = Person(new_course(), role)
        for route, pattern in patterns_in(urls.urlpatterns):
            if route.startswith("visit/") and "<int:" in route and role in pattern.callback.roles:
                address = route.replace("<uuid:visit_id>", str(person.visit.id))
                response = person.client.get("/" + re.sub("<.*?>", "9" * 30, address))
                assert response.status_code == 404
                assert f'href="{person.visit.root}"' in response.text


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/New_York"])
def test_a_slip_in_the_year_is_named(zone):
    teacher = Person(new_course(), "teacher", time_zone=zone)
    for due_at in ("0001-01-01T00:00", "0027-01-05T09:00", "9999-12-31T23:59"):
        assert "Check the year" in teacher.post("new-homework", HOMEWORK | {"due_at": due_at}).text


def test_a_former_assistant_loses_the_pages_that_they_have_open():
    teacher = Person(new_course(), "teacher")
    assistant = Person(teacher.course, "teacher", launched_as_teacher=True)
    teacher.post("roster", {"former_staff": [assistant.member.id, teacher.member.id]})
    assert (teacher.status("class"), assistant.status("class")) == (200, 403)


def test_too_much_at_once_is_named():
    refused = Person(new_course()).post("tutor", {"question": "x" * 3_000_000})
    assert refused.status_code == 400
    assert "more than FOKE takes" in refused[REFUSAL_HEADER]


def test_two_students_in_one_tab_share_no_draft():
    course = new_course()
    one, other = (Person(course).get("tutor").xpath("//@data-draft-key") for _ in range(2))
    assert one != other


def test_feedback_is_written_again_for_a_new_model_answer():
    homework = save_homework(new_homework(new_course()), **HOMEWORK)
    submission = hand_in(homework, Person(homework.link.course).member, "Add them.")
    OwedJob.objects.all().delete()
    save_homework(homework, **HOMEWORK | {"title": "Renamed"})
    assert not write_feedback.owed(submission.id).exists()
    save_homework(homework, **HOMEWORK | {"reference": "Multiply them."})
    assert write_feedback.owed(submission.id).exists()


def test_the_overview_asks_for_the_path_until_it_is_placed():
    homework = save_homework(new_homework(new_course()), **HOMEWORK)
    place(homework.link, points=None, due_at=None)
    step = Person(homework.link.course, "teacher").get("overview").xpath("//ol/li")[-1]
    assert "Add “My learning path” to your course page" in text_of(step)


def test_work_that_is_taken_away_is_neither_suggested_nor_counted_as_done(small_course, work):
    course, student = small_course, Person(small_course)
    for kind in ("check", "practice"):
        place(link := Link(course=course, key=kind, kind=kind), points=None, due_at=None)
    link.concepts.set([course.concepts.get(name="Area")])

    def steps():
        work()
        student.member.refresh_from_db()
        return {step["kind"] for step in student.member.path.steps}

    student.answer(student.get("check"), RIGHT)
    assert "work" in steps()
    bank.open_questions(course, course.questions.all(), is_open=False)
    assert steps() == {"read"}
    assert student.member.completions.get(link__kind="check").share == 0.25
    for lesson in course.lessons.all():
        material.remove_lesson(lesson)
    assert not steps()

"""A course copied in the LMS, followed through launches and pages."""

from dataclasses import replace

import pytest

from foke_lti.homework.deadlines import class_terms
from foke_lti.homework.models import Submission
from foke_lti.learning.models import Evidence
from foke_lti.lms.models import Delivery
from foke_lti.sandbox import api
from tests.integration.classroom import Classroom, Tab, work
from tests.support.sandbox import School, invitation_url

one_dialect = pytest.mark.parametrize("dialect", ["moodle"])


def next_term(room, teacher=None, *, imported=False):
    """The LMS's copy, with a new student and perhaps a new teacher. An import has no history."""
    course = api.copy_course(room.school.course, "Next term")
    if imported:
        api.change(course, history=[])
    teacher = api.enrol(course, teacher, "teacher") if teacher else course.enrolments.get()
    student = api.enrol(course, "New Student")
    return Classroom(replace(room.school, course=course, teacher=teacher, student=student))


def test_one_click_brings_the_course_and_no_student(room):
    due = {f"{room.essay.key}-due_at": "2020-01-01T12:00"}
    old = room.pick("path", room.essay.key, **due)["Essay"]
    room.hand_in(room.student, old)
    room.release(room.student, 4)

    term = next_term(room)
    essay = term.activities["Essay"]
    api.change(essay, due_at=None)
    early = Tab(term.student, essay)
    assert "still setting this activity up" in early.text
    work()
    assert not term.course.lessons.exists()

    assert "Copy from “Algebra”" in term.tab.text
    assert "Copying…" in term.tab.press("Copy into this course")
    work()
    assert "1 lesson, 2 concepts, 2 questions, 1 homework task" in term.tab.open("copies")
    assert "Copy from “" not in term.tab.open("overview")
    assert {member.name for member in term.course.members.all()} == {"Teacher One", "New Student"}
    for model in (Evidence, Submission):
        assert not model.objects.filter(member__course=term.course)
    assert not Delivery.objects.filter(column__context=term.course.context)
    assert "Mean" in early.open("path")

    term.hand_in(term.student, essay)
    term.release(term.student, 9)
    handed = Submission.objects.get(member__course=term.course)
    assert not class_terms(handed.homework).late(handed)
    scores = [
        {key: grade.score for key, grade in api.gradebook(each.school.course).items()}
        for each in (room, term)
    ]
    assert scores == [{("Student One", "Essay"): 4}, {("New Student", "Essay"): 9}]


def test_another_teacher_needs_the_word_of_one_who_taught_it(room):
    term = next_term(room, "Teacher Two")
    assert "Algebra" not in term.tab.text
    assert "Waiting for one of its teachers" in term.tab.press("Ask its teachers")
    request = term.course.copies_in.get()
    term.tab.post({"approve": ""}, "answer-copy", request.id)
    assert Tab(room.student).post({"approve": ""}, "answer-copy", request.id).status_code == 403
    work()
    assert not term.course.lessons.exists()

    assert "Teacher Two" in room.tab.open("overview")
    room.tab.press("Decline")
    room.tab.post({"approve": ""}, "answer-copy", request.id)
    work()
    assert "declined" in term.tab.open("overview")
    assert not term.course.lessons.exists()

    term.tab.press("Ask its teachers")
    elsewhere = api.enrol(api.add_course(room.school.site, "Logic"), room.teacher.person, "teacher")
    Tab(elsewhere).press("Allow the copy")
    work()
    assert term.course.lessons.exists()
    assert term.course.copies_in.get().approved_by.name == "Teacher One"


@one_dialect
def test_after_an_import_a_teacher_chooses_among_their_own_courses(room):
    term = next_term(room, imported=True)
    assert "Have you taught this before?" in term.tab.text
    assert "Algebra" in term.tab.open("copies")
    term.tab.press("Copy into this course")
    work()
    assert term.course.questions.count() == 3


@one_dialect
def test_after_an_import_a_link_s_key_suggests_the_source(room):
    room.pick(room.essay.key)
    term = next_term(room, "Teacher Two", imported=True)
    assert "Copy from" not in term.tab.text
    tab = Tab(term.teacher, term.activities["Essay"])
    tab.press("Ask its teachers")
    tab.press("Withdraw")
    assert "Ask its teachers" not in tab.text
    assert "Teacher Two" not in room.tab.open("overview")


@one_dialect
def test_a_term_without_foke_is_passed_over(room):
    term = next_term(next_term(room), room.enrol("Once A Student").person)
    room.sync()
    term.tab.open("overview")
    term.tab.press("Ask its teachers")
    assert term.course.copies_in.values_list("source", "state").get() == (room.course.id, "asked")


@one_dialect
def test_a_teacher_who_has_left_the_source_must_ask(room):
    term = next_term(room)
    room.teacher.delete()
    room.sync()
    assert "Ask its teachers" in term.tab.open("overview")


@one_dialect
def test_nothing_is_copied_between_registrations(room):
    other = School.around(api.create_site("moodle"), invitation_url())
    assert other.teacher.person.lti_id == room.teacher.person.lti_id
    api.change(other.course, history=[room.school.course.lti_id])
    tab = Tab(other.teacher)
    assert "Copy from" not in tab.text
    assert tab.post({"source": room.course.id}, "copies").status_code == 404

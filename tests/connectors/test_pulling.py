import random
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from foke_core.content.question import Answer, Part
from foke_core.content.question import Question as Content
from foke_lti.courses import bank, material
from foke_lti.courses.models import Course
from foke_lti.integration.connectors.choices import switch_off, sync_now
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Column
from foke_lti.sandbox.native import acts
from tests.connectors.campus import SUMS
from tests.uploads.teacher import Teacher

ONE, TWO = SUMS
AT = datetime(2026, 3, 2, 9, 30, 20, tzinfo=UTC)


def in_bank(course, **questions):
    def content(name, text, choices):
        answers = [Answer(text=each, credit=float(each == choices[0])) for each in choices]
        parts = [Part(kind="one", answers=answers)]
        return Content(key=name, name=name, type="single-choice", text=text, parts=parts)

    return bank.save_questions(course, [content(name, *q) for name, q in questions.items()])


def test_questions_are_matched_made_or_held(campus):
    asked = {**SUMS, "Which is odd?": ["1", "2"], "Which is even?": ["2", "1"]}
    quiz = campus.quiz(questions=asked)
    quiz.questions.exclude(text=ONE).update(drawn=True)
    twin = ("Which is odd?", ["1", "2"])
    rows = in_bank(campus.course, One=("<b>what is</b> 1+1?", ["2", "3"]), Odd=twin, Copy=twin)
    acts.attempt(quiz, campus.student, ["2", "5", "1", None], AT)
    acts.attempt(quiz, campus.student, ["", None, None, "2"], AT + timedelta(hours=1))
    campus.sync()
    assert campus.marks == [("One", 1), (TWO, 0), ("Which is even?", 1)]
    made = campus.course.questions.get(name=TWO)
    assert (made.is_open, made.content.solution) == (False, "4")
    assert campus.evidence.get(question=made).given == "5"

    assert "1 question could not be matched" in campus.page()
    assert "Which is odd?" in campus.page("uploads/sync/questions")
    campus.teacher.submit("//form[.//*[@name='asked']]", {"choice": rows["Odd"].id})
    campus.run()
    assert ("Odd", 1) in campus.marks

    in_bank(campus.course, Two=(TWO, SUMS[TWO]))
    assert campus.sync() <= 10
    assert campus.marks == [("One", 1), ("Two", 0), ("Odd", 1), ("Which is even?", 1)]
    assert not bank.bank(campus.course).filter(name=TWO).exists()


def test_what_is_hidden_counts_for_nothing(campus, dialect):
    quiz, other = campus.quiz(), api.enrol(campus.school.course, "Late Comer")
    notes = campus.add("page", "Solutions", text="<p>The answers.</p>")
    campus.add("file", "exam.md", data=b"# Exam", opens_at=timezone.now() + timedelta(days=1))
    campus.add("file", "draft.md", data=b"# Draft", published=False)
    acts.attempt(quiz, campus.student, ["2", "5"], AT)
    acts.attempt(quiz, other, ["3", ""], AT + timedelta(hours=1))
    acts.hide_grades(quiz)
    campus.sync()
    assert campus.marks == []
    assert not bank.bank(campus.course).exists()
    # Moodle does not say that there are any.
    assert ("Hidden from 2" in campus.page()) == (dialect == "canvas")
    assert [lesson.title for lesson in campus.course.lessons.all()] == ["Solutions"]

    acts.hide_grades(quiz, False)
    campus.sync()
    assert campus.marks == [(ONE, 1), (TWO, 0), (ONE, 0)]
    acts.hide_grades(quiz, student=other)
    api.change(quiz, shows_marks=False)
    campus.sync()
    assert campus.marks == [("Sums", 0.5)]

    lessons, questions = campus.course.lessons, bank.bank(campus.course)
    material.open_lessons(campus.course, lessons.all(), is_open=True)
    bank.open_questions(campus.course, questions, is_open=True)
    for published in (False, True):
        api.change(quiz, published=published)
        api.change(notes, published=published)
        campus.sync()
        assert campus.marks == [("Sums", 0.5)] * published
        assert list(lessons.values_list("is_open", flat=True)) == [True] * published
        assert questions.filter(is_open=True).count() == 2 * published


def test_totals_count_but_not_fokes_own(campus, dialect):
    course, student = campus.school.course, campus.student
    kinds = ["assignment", "column", *(["new_quiz"] if dialect == "canvas" else [])]
    for number, kind in enumerate(kinds):
        item = campus.add(kind, f"Q&A {kind}", maximum=20)
        acts.grade(item, student, 5, "<p>My work</p>", AT + timedelta(days=number))
    link = api.add_activity(course, "My learning path", maximum=100)
    alone = Column.objects.create(course=course, tool=campus.school.tool, label="Tasks", maximum=5)
    campus.course.context.columns.create(key="tasks", label="Tasks")
    api.edit_grade(link, student, 80)
    api.edit_grade(alone, student, 4)
    campus.sync()
    api.change(alone, label="Renamed")
    campus.press("all")
    assert campus.marks == [(f"Q&A {kind}", 0.25) for kind in kinds]
    assert campus.evidence.get(activity="Q&A assignment").given == "My work"
    assert "2 columns written by FOKE" in campus.page()

    campus.teacher.submit("//form[.//select[@name='way']]", {"way": "leave"})
    campus.run()
    assert len(campus.marks) == len(kinds) - 1
    campus.press("remove")
    assert (campus.marks, campus.sync()) == ([], 0)
    campus.press("sync")
    assert len(campus.marks) == len(kinds) - 1


@pytest.mark.parametrize("dialect", ["moodle"])
def test_an_uploaded_attempt_that_is_also_pulled_counts_once(campus):
    quiz, email = campus.quiz(), campus.student.person.email
    in_bank(campus.course, One=(ONE, SUMS[ONE]), Two=(TWO, SUMS[TWO]))
    acts.attempt(quiz, campus.student, ["2", "5"], AT)
    campus.sync()
    pulled, teacher = campus.marks, Teacher(Course.objects.get(id=campus.course.id))
    responses = [
        ["Email address", "Started", "Completed", "Question 1", "Response 1"],
        [email, "2 March 2026 9:20 AM", "2 March 2026 9:30 AM", ONE, "2"],
    ]
    gradebook = [["Email address", "Quiz: Sums (Percentage)", "Oral (Percentage)"], [email, 50, 70]]

    def upload():
        teacher.record("ALG-Sums-responses.csv", responses, time_zone="Asia/Kolkata")
        teacher.record("grades.csv", gradebook, {"Quiz: Sums": "keep"})

    upload()
    assert campus.marks == [*pulled, ("Oral", 0.7)]
    campus.press("remove")
    upload()
    assert len(campus.marks) == 3
    campus.press("sync")
    assert campus.marks == [*pulled, ("Oral", 0.7)]


@pytest.mark.parametrize("dialect", ["moodle"])
def test_a_regrade_that_leaves_the_gradebook_alone_is_found_in_moodle_5(campus, monkeypatch):
    campus.allow(moodle_5=True)
    quiz = campus.quiz()
    acts.attempt(quiz, campus.student, ["2", "4"], AT)
    acts.attempt(quiz, campus.student, ["3", "4"], AT + timedelta(hours=1))
    campus.sync()
    acts.regrade(quiz.questions.first(), "3")
    campus.sync()
    assert campus.marks == [(ONE, 0), (TWO, 1), (ONE, 1), (TWO, 1)]

    # The settings allow the marks, but this student's own closing date has hidden them.
    monkeypatch.setattr("foke_lti.lms.moodle.review.Review.shows_marks", False)
    campus.sync()
    assert campus.marks == [("Sums", 1)]


def test_syncing_along_the_way_ends_as_one_sync_at_the_end(campus, monkeypatch):
    monkeypatch.setattr("foke_lti.lms.service.PAGE_WAITS", (0,))
    monkeypatch.setattr("foke_lti.lms.canvas.client.PAGE_SIZE", 3)
    monkeypatch.setattr("foke_lti.integration.connectors.sync.RETRY_SECONDS", 0)
    chance, quiz, task = random.Random(5), campus.quiz(), campus.add("assignment", "Task")
    students = [campus.student, *(api.enrol(campus.school.course, f"S {n}") for n in range(2))]
    faults = api.Faults(throttle=0.1, fail_before=0.1, throttle_status=403, kinds=("api",))
    api.set_faults(campus.site, faults)
    for turn in range(12):
        student, question = chance.choice(students), chance.choice(quiz.questions.all())
        made = acts.attempt(quiz, student, map(chance.choice, SUMS.values()), AT + timedelta(turn))
        match turn % 4:
            case 0:
                acts.regrade(question, chance.choice(question.choices))
            case 1:
                acts.grade(task, student, chance.randint(0, 10))
            case 2:
                acts.hide_grades(quiz, turn != 6, students[1])
            case 3:
                acts.delete_attempt(made)
        if turn % 5 == 0:
            campus.sync()
    assert campus.site.calls.exclude(fault="").exists()
    api.set_faults(campus.site, None)
    campus.sync()

    def state():
        facts = ("member", "key", "question", "score", "answered_at", "given")
        return set(campus.evidence.filter(hidden=False).values_list(*facts))

    along_the_way = state()
    switch_off(campus.course, remove_results=True)
    campus.run()
    assert not state()
    sync_now(campus.course)
    campus.run()
    assert len(along_the_way) > 5
    assert state() == along_the_way

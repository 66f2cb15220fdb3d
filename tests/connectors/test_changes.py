"""Changes that leave no date in the LMS, and faults that must hold up nothing else."""

from datetime import timedelta

import pytest

from foke_lti.courses import bank
from foke_lti.courses.digests import digest
from foke_lti.lms.errors import LmsError, Unavailable
from foke_lti.lms.moodle import client, quizzes
from foke_lti.sandbox import api
from foke_lti.sandbox.native import acts
from tests.connectors.campus import SUMS
from tests.connectors.test_pulling import AT, ONE, TWO, in_bank


def edit(course, name, text):
    old = course.questions.get(name=name).content
    new = old.model_copy(update={"text": text, "edited_from": digest(old)})
    bank.save_questions(course, [new])


@pytest.mark.parametrize("dialect", ["canvas"])
def test_each_student_gets_only_their_own_posted_grades(campus, monkeypatch):
    monkeypatch.setattr("foke_lti.lms.canvas.client.PAGE_SIZE", 3)
    *students, _ungraded = [api.enrol(campus.school.course, f"S {n}") for n in range(4)]
    tasks = [campus.add("assignment", f"Task {n}") for n in range(3)]
    for task in tasks:
        for student in students:
            acts.grade(task, student, 5)
    campus.sync()
    for task in tasks:
        task.standings.update(graded_at=AT, submitted_at=AT)  # too old for the lists of changes
    assert campus.sync() == 5 + 2  # the five students fill two pages
    for hidden in (True, False):
        acts.hide_grades(tasks[1], hidden, students[-1])
        campus.sync()
        assert len(campus.marks) == 9 - hidden

    # A link's custom field has given everyone the id of one student.
    before = set(campus.evidence.values_list("member", flat=True))
    own = campus.course.members.get(user_id=campus.student.person.lti_id)
    campus.course.students().update(custom={"canvas_user_id": str(campus.student.person_id)})
    acts.grade(tasks[0], campus.student, 5)
    campus.sync()
    assert set(campus.evidence.values_list("member", flat=True)) - before == {own.id}


@pytest.mark.parametrize("dialect", ["moodle"])
def test_quizzes_take_turns_at_being_checked_for_regrades(campus, monkeypatch):
    monkeypatch.setattr("foke_lti.lms.moodle.regrades.QUIET_QUIZZES", 1)
    taken = [campus.quiz(f"Quiz {n}", {f"{n}?": ["a", "b"]}) for n in range(3)]
    for quiz in taken:
        acts.attempt(quiz, campus.student, ["a"], AT)
        acts.attempt(quiz, campus.student, ["b"], AT + timedelta(hours=1))
    campus.sync()
    campus.site.calls.all().delete()
    assert [campus.sync() for _ in taken] == [7, 7, 7]
    assert len({call.body for call in campus.site.calls.filter(body__contains="attemptid")}) == 3
    for quiz in taken:
        acts.regrade(quiz.questions.get(), "b")
    campus.site.calls.all().delete()
    campus.press("sync")
    assert [score for _, score in campus.marks] == [0, 0, 0, 1, 1, 1]
    assert campus.site.calls.filter(body__contains="get_contents").count() == 2


@pytest.mark.parametrize("dialect", ["moodle"])
def test_a_corrected_key_is_followed_but_a_teachers_edit_stands(campus):
    asked = {**SUMS, "What is 3 + 3?": ["6", "7"]}
    in_bank(campus.course, Three=("What is 3 + 3?", ["6", "7"]))
    edit(campus.course, "Three", "Double 3.")
    quiz = campus.quiz(questions=asked)
    acts.attempt(quiz, campus.student, ["2", "5", "6"], AT)
    campus.sync()
    assert campus.marks == [(ONE, 1), (TWO, 0), ("Three", 1)]
    edit(campus.course, TWO, "Double 2.")
    for question in quiz.questions.all():
        acts.regrade(question, question.choices[1])
    campus.sync()
    held = [row.content for row in bank.bank(campus.course)]
    assert {each.text: each.solution for each in held} == {
        ONE: "3",
        "Double 2.": "4",
        "Double 3.": "6",
    }


@pytest.mark.parametrize("dialect", ["moodle"])
def test_a_broken_file_or_attempt_holds_up_nothing_else(campus, monkeypatch):
    broken, _ = (campus.add("file", f"{name}.md", data=b"# Notes\n\nWords.") for name in "ab")
    first, _ = (
        acts.attempt(campus.quiz(title), campus.student, ["2", "5"], AT) for title in ("A", "B")
    )
    download, review_of = client.Client.download, quizzes.review_of

    def faulty_download(self, url):
        if f"/{broken.pk}" in url.partition("pluginfile.php")[2]:
            raise Unavailable("The LMS had a fault (HTTP 500).")
        return download(self, url)

    def faulty_review(client, id):
        if id == str(first.pk):
            raise LmsError("Moodle answered with “Coding error”.")
        return review_of(client, id)

    with monkeypatch.context() as patch:
        patch.setattr(client.Client, "download", faulty_download)
        patch.setattr(quizzes, "review_of", faulty_review)
        campus.sync()
        assert len(campus.marks) == 2
        campus.sync()
        assert campus.course.lessons.count() == 1
        assert "“a.md” was left out" in (page := campus.page())
        assert "Coding error" in page

    campus.allow(lacks=["downloadfiles"])
    campus.sync()
    assert (len(campus.marks), campus.course.lessons.count()) == (4, 1)
    campus.allow(lacks=[])
    campus.test_connection()
    campus.run()
    assert campus.course.lessons.count() == 2

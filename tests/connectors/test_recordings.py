"""The readers against what a real Moodle sent, and against Canvas's documented example."""

import json

import pytest
from pydantic import TypeAdapter

from foke_core.formats.reading import read_file
from foke_lti.courses.bank import save_questions
from foke_lti.integration.connectors.questions import Bank
from foke_lti.lms.canvas.quizzes import Quiz, Settings, Version
from foke_lti.lms.moodle.client import Client
from foke_lti.lms.moodle.desk import MoodleDesk
from foke_lti.lms.moodle.review import Review, read_slot
from foke_lti.lms.native import Asked
from tests.support.people import new_course
from tests.support.shared import SHARED, needs_shared

MOODLE = SHARED / "lms/moodle"


def reviewed(variant=""):
    file = MOODLE / f"webservices/mod_quiz_get_attempt_review{variant}.json"
    review = Review.model_validate(json.loads(file.read_text())["response"]["body"])
    return [read_slot(slot) for slot in review.questions]


@needs_shared
def test_every_kind_of_question_in_a_review_is_found_in_the_bank(db):
    course = new_course()
    exported = read_file("questions.xml", (MOODLE / "exports/questions.xml").read_bytes())
    save_questions(course, exported.questions)
    bank, marked = Bank(course), reviewed(".hand-marked-essay")
    assert len({bank.find(asked)[0] for _, asked in filter(None, marked)} - {None}) == 10

    *answered, essay = reviewed()
    assert essay is None
    assert [a.asked for a, _ in answered] == [a.asked for a, _ in marked[:9]]
    assert [(answer.score, answer.given) for answer, _ in answered] == [
        (1, "5/6"),
        (0.5, "4/6"),
        (1, "False"),
        (0.5, "denomenator"),
        (0, "7.67"),
        (1, "2"),
        (1, "-2; 3; 0"),
        (0.666667, "3; above; line"),
        (1, "-2x + 6"),
    ]
    assert [asked.right for _, asked in answered if asked.right] == ["5/6", "-2x + 6"]


@needs_shared
def test_canvas_answers_that_await_a_mark_are_no_evidence():
    class Canvas:
        def all(self, _path, shape):
            return [shape(id=id, points_possible=1, question_text=id) for id in range(901, 906)]

    (submission,) = json.loads((SHARED / "lms/canvas/rest-quiz-submissions.json").read_text())
    history = [Version(**each) for each in submission["submission_history"]]
    (attempt,), _ = Quiz(Canvas(), Settings(id=1)).read(
        "812", [*history * 2, Version(attempt=2, submission_data={"a": 1})]
    )
    assert [(a.place, a.score) for a in attempt.answers] == [("901", 1), ("902", 0), ("903", 0.5)]


@pytest.mark.parametrize(
    ("settings", "right"),
    [
        ({}, "a"),
        ({"show_correct_answers": False}, ""),
        ({"show_correct_answers_at": "2999-01-01T00:00:00Z"}, ""),
    ],
)
def test_canvas_gives_the_newest_version_of_an_attempt_and_no_hidden_key(settings, right):
    class Canvas:
        def all(self, _path, shape):
            choices = [{"id": 1, "text": "a", "weight": 100}, {"id": 2, "text": "b"}]
            kind = {"question_type": "multiple_choice_question", "answers": choices}
            return [shape(id=7, points_possible=1, quiz_group_id=3, **kind)]

        def get(self, path, shape):
            assert path == "/quizzes/1/groups/3"
            return shape(question_points=0.5)

    def version(points, correct):
        data = {"question_id": 7, "answer_id": 1, "correct": correct, "points": points}
        return Version(attempt=1, submitted_at="2026-03-02T09:30:00Z", submission_data=[data])

    quiz = Quiz(Canvas(), Settings(id=1, **settings))
    (attempt,), (asked,) = quiz.read("8", [version(0.5, True), None, version(0, False)])
    assert (attempt.answers[0].score, asked.right) == (1, right)
    (attempt,), _ = quiz.read("8", [version(0.25, "partial")])
    assert attempt.answers[0].score == 0.5


@pytest.mark.parametrize(
    "shown", [r"What is \(\frac{3}{-4.5}\) + 7?", r"What is \(\frac{1}{2}\) + 0,3?"]
)
def test_a_calculated_question_is_the_same_whatever_its_numbers(shown):
    written = Asked(text=r"What is \(\frac{{a}}{{b}}\) + {={a}*2}?", varies=True)
    assert Asked(text=shown, varies=True).digest == written.digest


@needs_shared
def test_an_assignments_work_and_grade_are_read_as_moodle_sent_them():
    class Recorded(Client):
        def call(self, function, shape, **_):
            recording = json.loads((MOODLE / f"webservices/{function}.json").read_text())
            return TypeAdapter(shape).validate_python(recording["response"]["body"])

    desk = MoodleDesk(Recorded("", ""), "2")
    (task,) = desk.tasks().values()
    assert (task.id, task.points, task.due_at, task.refusal) == ("module-3", 20, None, "")
    assert [(each.user, each.html[:13]) for each in desk.hand_ins(task)] == [
        ("6", "<p>Three pens"),
        ("7", "<p>I have 3 c"),
    ]
    assert (desk.grade(task, "6").points, desk.grade(task, "6").touched) == (17.5, False)
    desk.write(task, "6", 0, 17.5, "Good.")

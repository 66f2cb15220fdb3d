"""What workers write for a reader is in the reader's language."""

import pytest
from django.utils import translation

from foke_core.content.question import Answer, Part, Question
from foke_core.tutoring.discussion import asks_for_courses
from foke_lti.courses import bank
from foke_lti.learning import practice
from foke_lti.learning.models import Evidence
from foke_lti.tutor.drafts import request_drafts
from foke_lti.tutor.models import Draft, SharedTree
from foke_lti.tutor.shared import share
from tests.support.people import Person, text_of


def test_hints_follow_the_student_and_a_stored_reply_follows_its_reader(
    small_course, teacher, work
):
    student = Person(small_course, launch_language="es")
    part = Part(kind="number", answers=[Answer(text="27", credit=1)])
    question = Question(
        key="q",
        name="Q",
        type="numerical",
        text="Area of 3 by 9?",
        parts=[part],
        feedback="Take the width and the height. The area is 3 × 9 = 27.",
    )
    saved = bank.save_questions(small_course, [question])["q"]
    bank.open_questions(small_course, small_course.questions.all(), is_open=True)
    wrong = practice.answer(
        practice.Asking.of(student.member, saved.id), [["24"]], Evidence.Source.PRACTICE
    )
    student.post("hints", {}, wrong.id)
    student.post("tutor", {"question": "Who won the battle of Hastings?"})
    translation.deactivate()
    work()
    for _ in range(4):
        student.post("hints", {}, wrong.id)
    assert "Pista 1 de" in (hints := student.read("hints", wrong.id))
    assert "Empieza aquí. Take the width" in hints
    assert "Pregunta al curso" in (chat := student.read("tutor"))
    assert "no parece tratar esto" in chat

    student.post("react", {"report": ""}, student.member.conversations.get().exchanges.get().id)
    assert "does not seem to cover" in (report := teacher.read("reported-replies"))
    assert "Ask the course" in report


def test_drafts_follow_the_course_and_a_shared_files_problem_its_uploader(small_course, work):
    small_course.language = "es"
    small_course.save()
    request_drafts([(small_course.concepts.get(name="Area"), Draft.Kind.QUESTION)])
    with translation.override("es"):
        share(small_course.context.registration.institution, "a.csv", "Código;Título\nA1;".encode())
    work()
    assert SharedTree.objects.get().problem == "La fila 2 no tiene título."
    page = text_of(Person(small_course, "teacher").get("draft", Draft.objects.get().id))
    assert "¿Qué término completa el hueco?" in page
    assert "Tomado de la lección" in page


@pytest.mark.parametrize(
    ("question", "is_for_courses"),
    [
        ("¿Qué cursos debo tomar para ser actuario?", True),
        ("¿Qué dice el curso de la media?", False),
    ],
)
def test_a_request_for_courses_is_understood(question, is_for_courses):
    assert asks_for_courses(question) == is_for_courses

"""What workers store is read in each reader's language."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from foke_core.assessment.marking import mark as mark_at_once
from foke_core.formats.reading import read_file
from foke_lti.homework.releasing import pass_on_all
from foke_lti.lms.models import Delivery
from tests.homework.support import CODE, ESSAY, hand_in, homework_in, mark, run, send
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db
JOBS = r"^foke_lti\.homework\."
DROPS = "def double(x):\n    x * 2"
SPANISH, ENGLISH = "Esto calcula un valor nuevo y lo descarta", "works out a new value"


@pytest.fixture
def homework(settings):
    settings.FOKE_RUNNER = "off"
    return homework_in(task=CODE)


def speaking(homework, language, role="student"):
    return Person(homework.link.course, role, launch_language=language)


def test_student_and_teacher_each_read_the_notes_in_their_own_language(homework):
    student, teacher = speaking(homework, "es"), speaking(homework, "en", "teacher")
    hand_in(student, homework, DROPS)
    run(JOBS)
    page = student.read("my-homework", homework.pk)
    for words in (SPANISH, "Diseño", "asignar valores", "ejecución de código está desactivada"):
        assert words in page
    assert ENGLISH in teacher.read("submission", homework.pk, student.member.id)

    mark(teacher, homework, student, mark="2", release="on")
    sent = Delivery.objects.get().comment
    assert f"Diseño: Línea 2: {SPANISH}" in sent
    homework.link.course.members.update(launch_language="en")
    pass_on_all.function(homework.pk)
    assert Delivery.objects.get().comment == sent


def test_a_change_of_language_settles_no_advice(homework):
    student = speaking(homework, "es")
    hand_in(student, homework, DROPS)
    run(JOBS)
    homework.link.course.members.update(launch_language="en")
    hand_in(student, homework, f"{DROPS}\n# again")
    run(JOBS)
    page = student.read("my-homework", homework.pk)
    assert (ENGLISH in page, "No longer raised" in page) == (True, False)


def test_the_reason_for_an_unread_file_is_the_students_and_for_no_suggestion_the_teachers():
    homework = homework_in(task=ESSAY)
    student, teacher = speaking(homework, "es"), speaking(homework, "es", "teacher")
    hand_in(student, homework, file=SimpleUploadedFile("ensayo.docx", b"Not a document"))
    run(JOBS)
    assert "FOKE no pudo leer «ensayo.docx»" in student.read("my-homework", homework.pk)
    assert "no pudo leer todo lo entregado" in teacher.read("mark-next", homework.pk)


def test_a_spanish_answer_is_not_judged_and_saying_so_does_not_go_out_with_the_mark():
    homework = homework_in()
    student, teacher = speaking(homework, "es"), speaking(homework, "es", "teacher")
    hand_in(student, homework, "El perímetro es la longitud del borde.")
    run(JOBS)
    assert "no ha evaluado esta" in student.read("my-homework", homework.pk)
    assert not teacher.get("homework", homework.pk).xpath("//form[.//ul]//button")
    mark(teacher, homework, student, mark="5", comment="Falta el área.", release="on")
    assert Delivery.objects.get().comment == "Falta el área."


def test_a_spanish_teacher_saves_the_rubric_on_offer_with_a_decimal_comma():
    homework = homework_in(task=ESSAY, rubric=[])
    teacher = speaking(homework, "es", "teacher")
    levels = {"form-0-levels": "2,5 puntos Bien\n0 Mal"}
    page = send(teacher, teacher.get("rubric", homework.pk), ".//fieldset", **levels)
    assert "Aún no hay entregas" in text_of(page)
    saved = type(homework).objects.get()
    assert saved.out_of == {"Argumento": 2.5, "Evidencia": 3, "Organización": 3}
    assert saved.criteria[0].levels[0].name == "Bien"


def test_practice_gives_true_and_false_in_the_readers_language():
    (question,) = read_file("bank.gift", b"Ice sinks. {F}").questions
    with translation.override("es"):
        assert mark_at_once(question, [["0"]], 0).right_answer == "Falso"

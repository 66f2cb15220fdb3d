"""A launch's locale chooses the language of pages, of refusals and of what workers store."""

import pytest
from django.utils import translation

from foke_core.content.question import Question
from foke_core.formats.banks.building import ordering, true_false
from foke_lti.courses.answering.form import question_form
from foke_lti.lms import outbox
from foke_lti.sandbox import api
from foke_lti.sandbox.visitor import find, visible_text
from tests.integration.classroom import Tab, work

ENGLISH = "en", "Set up your course", "the LMS lists you as neither"
SPANISH = "es", "Configura tu curso", "no figuras como ninguno de los dos"
LOCALES = {"es": SPANISH, "es_mx": SPANISH, "es-ES": SPANISH, "tlh": ENGLISH, "": ENGLISH}


def test_a_launch_sets_the_language_of_pages_and_of_refusals(school):
    observer = api.enrol(school.course, "Observer", "observer")
    for locale, (language, heading, refusal) in LOCALES.items():
        school.site.people.update(locale=locale)
        tab = Tab(school.teacher)
        assert find(tab.page, "/html/@lang") == [language]
        assert heading in tab.text
        if school.site.dialect == "canvas":  # Moodle calls an observer a learner
            assert refusal in visible_text(school.launch(observer).page)


@pytest.mark.parametrize("dialect", ["moodle"])
def test_without_a_locale_a_student_gets_the_teachers_language(school):
    api.change(school.teacher.person, locale="es")
    Tab(school.teacher)
    for locale, language in [("", "es"), ("en_us", "en")]:
        api.change(school.student.person, locale=locale)
        assert find(Tab(school.student).page, "/html/@lang") == [language]


def test_the_sandbox_offers_spanish_as_its_dialect_spells_it(school, visitor, dialect):
    visitor.get(api.page_url("course", school.teacher.pk))
    (locale,) = find(visitor.page, "//button[.='Español']/@value")
    assert locale == {"moodle": "es", "canvas": "es-ES"}[dialect]
    visitor.submit("//form[.//*[@name='locale']]", {"locale": locale})
    assert "Activities" in visible_text(visitor.page)
    assert SPANISH[1] in Tab(school.teacher).text


@pytest.mark.parametrize("dialect", ["moodle"])
def test_why_a_mark_is_held_and_a_roster_is_missing_is_said_in_the_teachers_language(room):
    api.change(room.teacher.person, locale="es")
    tab, context = Tab(room.teacher), room.course.context
    column = outbox.column_for(context, room.essay.key, "Essay", 10)
    room.course.links.filter(key=column.key).update(column=column)
    outbox.post(column, room.student.person.lti_id, score=1, comment="", submitted_at=None)
    work()
    assert "no tiene columna para esta actividad" in tab.open("grades")
    assert "no tiene columna para esta actividad" in tab.open("column", room.essay.id)

    api.change(context, roster_url="")
    tab.post({}, "roster")
    work()
    assert "no ha ofrecido a FOKE la lista de clase" in tab.open("roster")


def test_fokes_own_words_in_a_question_are_stored_in_english_and_shown_in_spanish():
    with translation.override("es"):
        question = Question(key="k", name="", type="matching", text="?", parts=ordering(["a", "b"]))
        assert "Posición 2" in question_form(question, 0)
        assert question.parts[1].label == "Place 2"
        question.type, question.parts = "true-false", [true_false(False)]
        assert (question.solution, question.shown_solution) == ("False", "Falso")

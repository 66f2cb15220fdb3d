from datetime import UTC, datetime

import pytest
from django.apps import apps

from foke_lti.courses import bank, material
from foke_lti.courses.ai import who_objects
from foke_lti.courses.ai_switch import switch_ai
from foke_lti.courses.forest import build_map
from foke_lti.courses.images import save_images
from foke_lti.courses.models import Course, Prerequisite
from foke_lti.integration.copying import consent
from foke_lti.integration.copying.inventory import COPIED, RESET
from foke_lti.integration.copying.rows import references, rows_of
from foke_lti.integration.models import CourseCopy
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.links import place
from tests.integration.classroom import furnish, lesson, question, work
from tests.support.people import new_course


@pytest.fixture
def source(db):
    course = new_course()
    furnish(course)
    bank.save_questions(course, [question("mean", "Revised?"), question("exam")])
    mean, spread = course.concepts.all()
    course.concepts.filter(id=mean.id).update(parent=spread)
    Prerequisite.objects.create(before=mean, after=spread, confidence=0.7, reason="Uses it")
    save_images(course, {"a" * 64: b"pixels"})
    course.rubrics.create(name="Essay", content={"name": "Essay"}, digest="d")
    course.item_matches.create(scope="Quiz", digest="q", question=course.questions.get(key="exam"))
    practice = course.links.create(key="practice-1", kind="practice", title="Practice")
    practice.concepts.set([spread])
    place(practice, points=5, due_at=datetime(2020, 1, 1, tzinfo=UTC), wait=True)
    OwedJob.objects.all().delete()
    return course


@pytest.fixture
def target(source):
    return Course.objects.create(context=source.context.registration.contexts.create(lti_id="2"))


def copy(source, target, keep_open=True):
    source.members.get_or_create(user_id="t", role="teacher")
    teacher, _ = target.members.get_or_create(user_id="t", role="teacher")
    consent.ask(teacher, source, keep_open=keep_open)
    work()


def picture(course):
    """Every copied row, with each reference as a place among this course's own rows."""
    rows = {model: list(rows_of(model, course)) for model in map(apps.get_model, COPIED)}
    ids = {model: [row.pk for row in found] for model, found in rows.items()}

    def value(row, field):
        found = field.value_from_object(row)
        if field in references(type(row)):
            return found and field.related_model in ids and ids[field.related_model].index(found)
        return found.read() if hasattr(found, "read") else found

    return [
        {
            field.name: value(row, field)
            for field in model._meta.fields
            if field.name not in ["id", *RESET.get(model._meta.label, ())]
            and not getattr(field, "auto_now_add", False)
        }
        for model, found in rows.items()
        for row in found
    ]


def test_the_copy_is_whole_and_outlasts_its_source(source, target):
    before = picture(source)
    copy(source, target)
    assert picture(source) == before
    assert not build_map.owed(target.id)
    source.images.get().file.delete()
    source.context.delete()
    assert picture(target) == before
    practice = target.links.get(key="practice-1")
    assert list(practice.concepts.all()) == [target.concepts.get(key="spread")]
    assert (practice.due_at, practice.column.context, practice.column.points) == (
        None,
        target.context,
        5,
    )


def test_open_work_waits_for_its_link_in_the_new_term(source, target):
    source.links.update(is_open=True, opens_at_launch=False)
    copy(source, target)
    assert set(target.links.values_list("is_open", "opens_at_launch")) == {(False, True)}


def test_everything_can_come_closed(source, target):
    source.links.create(key="tutor", kind="tutor", title="Ask", is_open=True)
    copy(source, target, keep_open=False)
    # No page could open this one again.
    assert target.links.get(key="tutor").is_open
    for rows in (target.lessons, target.questions, target.links.exclude(key="tutor")):
        assert set(rows.values_list("is_open", flat=True)) == {False}


def test_what_the_target_already_has_stays(source, target):
    material.save_lessons(target, [lesson("week-2.md")])
    own = bank.save_questions(target, [question("mean", "Mine?")])["mean"]
    spread = target.concepts.create(key="spread", name="My name for it")
    own.tags.create(concept=spread, source="teacher")
    OwedJob.objects.all().delete()
    copy(source, target)
    own.refresh_from_db()
    assert (own.content.text, own.is_open, own.versions.count()) == ("Mine?", False, 1)
    assert [tag.concept.name for tag in own.tags.all()] == ["My name for it"]
    assert target.questions.get(key="spread").tags.get().concept == spread
    assert spread.needs.get().before == target.concepts.get(key="mean")
    assert [row.name for row in target.lessons.all()] == ["week-1.md", "week-2.md"]
    assert target.copies_in.get().outcome["kept"] == 1
    assert build_map.owed(target.id)


def test_a_second_click_or_a_second_source_repeats_nothing(source, target):
    copy(source, target)
    target.questions.get(key="exam").delete()
    once = picture(target)
    copy(source, target)
    assert picture(target) == once
    third = Course.objects.create(context=source.context.registration.contexts.create(lti_id="3"))
    copy(target, third)
    copy(third, target)
    assert picture(target) == once
    assert set(CourseCopy.objects.values_list("state", flat=True)) == {"done"}


def test_a_map_that_was_not_finished_is_built_for_the_copy(source, target):
    build_map.owe(source.id)
    copy(source, target)
    assert build_map.owed(target.id)


def test_a_lost_image_does_not_stop_the_rest(source, target):
    file = source.images.get().file
    file.storage.delete(file.name)
    copy(source, target)
    assert target.questions.count() == source.questions.count()


def test_last_terms_opened_exams_and_solutions_come_closed(source, target):
    material.save_lessons(source, [lesson("week-1-solutions.md")])
    bank.save_questions(source, [question("last").model_copy(update={"category": ["Final exam"]})])
    source.lessons.update(is_open=True)
    source.questions.filter(key="last").update(is_open=True)
    copy(source, target)
    assert [each.name for each in target.lessons.filter(is_open=True)] == ["week-1.md"]
    assert {each.key for each in target.questions.filter(is_open=True)} == {"mean", "spread"}
    assert target.copies_in.get().outcome["secrets"] == 2


@pytest.mark.parametrize("objector", ["", "admin", "teacher"])
def test_material_that_was_kept_from_the_llm_is_kept_from_it_in_the_copy(
    source, target, settings, objector
):
    teacher = source.members.create(user_id="t", role="teacher") if objector == "teacher" else None
    if objector:
        switch_ai(source.context.registration.institution, source, on=False, teacher=teacher)
    copy(source, target)
    settings.FOKE_LLM = "local"
    assert who_objects(target) == objector

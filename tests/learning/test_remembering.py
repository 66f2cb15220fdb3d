"""What processes keep in memory gives the same results as reading everything afresh."""

import random
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from foke_lti.courses import editions
from foke_lti.courses.models import Change, Course, Prerequisite, Related, Tag
from foke_lti.learning import foresight, record
from foke_lti.learning.activities import linked_activities
from foke_lti.learning.evidence import Result
from foke_lti.learning.evidence import record as report
from foke_lti.learning.models import Activity, Evidence, Link, Path, Traced
from foke_lti.learning.outline import in_sight, tags_of, whole_activities
from foke_lti.learning.set_work import links_of
from foke_lti.learning.syllabus import syllabus_of
from tests.learning.mapped import mapped_course, planned
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db


def everything_kept(course):
    kept = [in_sight, tags_of, whole_activities, links_of, linked_activities]
    return [each(course) for each in kept], syllabus_of(course, timezone.localdate())


def saved(row, **values):
    vars(row).update(values)
    row.save()


def test_every_way_of_changing_a_course_is_seen_at_once():
    course = mapped_course()
    question, concepts = course.questions.earliest("id"), list(course.concepts.all())
    link = course.links.create(key="set", kind=Link.Kind.PRACTICE, title="Set")
    root, first, second, other_root = concepts[:4]
    changes = [
        lambda: course.questions.filter(id=question.id).update(is_open=False),
        lambda: course.questions.bulk_update(
            [vars(question).update(is_activity=True) or question], ["is_activity"]
        ),
        lambda: Tag.objects.bulk_create([Tag(question=question, concept=second)]),
        lambda: question.tags.first().delete(),
        lambda: question.tags.all().delete(),
        lambda: saved(first, name="Renamed"),
        lambda: link.concepts.set([first]),
        lambda: saved(link, is_open=True),
        lambda: Activity.objects.create(question=question, url="https://lms.example/quiz"),
        lambda: course.paces.create(concept=second, state="pinned"),
        lambda: Related.objects.create(first=root, second=other_root, similarity=1),
        lambda: Prerequisite.objects.filter(before=first).delete(),
        lambda: type(first)._base_manager.filter(id=second.id).update(removed=True),
        lambda: course.lessons.first().delete(),
        lambda: course.lessons.update(is_open=False),
    ]
    for change in changes:
        before = everything_kept(course)
        change()
        assert everything_kept(course) != before


def test_an_edition_outlasts_only_what_does_not_change_the_course(django_assert_num_queries):
    course, other = mapped_course(), mapped_course()
    seen = in_sight(course)
    other.lessons.update(is_open=False)
    course.questions.update(analysed=True)
    with transaction.atomic():
        course.concepts.update(name="Never committed")
        assert in_sight(course) != seen
        transaction.set_rollback(True)
    assert in_sight(course) == seen
    with django_assert_num_queries(1):
        assert in_sight(Course(id=course.id)) == seen

    editions.fold_changes()
    assert Change.objects.filter(course_id=course.id).count() == 1
    assert in_sight(course) == seen


@pytest.mark.parametrize("seed", range(3))
def test_a_remembered_record_plans_as_a_fresh_one(seed, monkeypatch):
    monkeypatch.setattr(foresight, "STANDS", timedelta(0))
    monkeypatch.setattr(record, "REMEMBERED_FOR", timedelta(hours=1))
    course, chance = mapped_course(), random.Random(seed)
    remembered, fresh = people = Person(course), Person(course)
    questions, reused, last = list(course.questions.order_by("id")), 0, None

    def plan_of(person):
        planned(person)
        states = {row.concept_id: row.state for row in person.member.masteries.all()}
        return Path.objects.get(member=person.member).steps, states

    for step in range(20):
        event = chance.choice(["new"] * 6 + ["late", "regrade", "withdraw", "read"])
        question, now = chance.choice(questions), timezone.now()
        key = str(step if event in ("new", "late") else chance.randrange(step + 1))
        score = None if event == "withdraw" else chance.choice([0, 1, 1])
        at = now - timedelta(days=event == "late")
        for person in people:
            if event == "read":
                person.post("read", {"verdict": "hard"}, question.tags.get().concept_id)
            else:
                report(Evidence.Source.API, [Result(person.member.id, question, key, score, at)])
        Traced.objects.filter(member=fresh.member).delete()
        record._remembered.pop(record._key(fresh.member), None)
        assert plan_of(remembered) == plan_of(fresh)
        held = record._remembered.get(record._key(remembered.member))
        reused, last = reused + (held is not None and held is last), held
    assert reused > 5


def test_a_path_follows_the_language_of_the_latest_launch():
    course = mapped_course()
    student, question = Person(course), course.questions.earliest("id")
    report(Evidence.Source.API, [Result(student.member.id, question, "a", 0, timezone.now())])
    assert "You missed your first question on Factoring" in text_of(planned(student))
    course.members.update(launch_language="es")
    page = planned(student)
    assert "Fallaste tu primera pregunta sobre Factoring" in text_of(page)
    assert page.get("lang") == "es"

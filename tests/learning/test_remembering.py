"""What processes keep in memory gives the same results as reading everything afresh."""

import gc
import random
import re
import weakref
from datetime import timedelta

import pytest
from cachetools import LRUCache
from django.db import transaction
from django.utils import timezone

from foke_lti.courses import editions
from foke_lti.courses.map import ties
from foke_lti.courses.models import Change, Course, Prerequisite, Related, Tag
from foke_lti.jobs.lease import leased
from foke_lti.learning import aids, foresight, predictions, record
from foke_lti.learning.activities import linked_activities
from foke_lti.learning.evidence import Result
from foke_lti.learning.evidence import record as report
from foke_lti.learning.models import Activity, Evidence, Link, Path, Traced
from foke_lti.learning.outline import in_sight, tags_of, whole_activities
from foke_lti.learning.set_work import links_of
from foke_lti.learning.syllabus import syllabus_of
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import outbox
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
    column, copies = outbox.column_for(course.context, "set", "Set", 10), []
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
        lambda: copies.extend(ties.pass_on({first.id: second.id})),
        lambda: ties.take_back(copies),
        lambda: saved(link, column_id=column.pk),
        column.delete,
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


def test_a_student_at_work_leaves_the_course_as_it_is(work):
    course = mapped_course()
    student, concept = Person(course), course.id_of["Factoring"]
    edition = editions.edition_of(course)
    student.post("read", {"verdict": "learned"}, concept)
    for choice in ("yes", "no"):
        student.answer(student.get("practise", concept), re.compile(f"^{choice}$"))
        work()
    assert student.member.masteries.get().answers == 2
    assert editions.edition_of(course) == edition


def test_neither_days_nor_editions_pile_up(monkeypatch):
    monkeypatch.setattr(foresight, "STANDS", timedelta(0))
    course, today = mapped_course(), timezone.localdate()
    days = [weakref.ref(syllabus_of(course, today + timedelta(days=n))) for n in range(10)]
    assert sum(day() is not None for day in days) == editions.VARIANTS_KEPT

    student, question = Person(course), course.questions.earliest("id")
    report(Evidence.Source.API, [Result(student.member.id, question, "a", 0, timezone.now())])
    planned(student)
    edition = editions.edition_of(course)
    known = predictions._known_questions(course.id)
    assert known(edition)
    remembered = weakref.ref(record._remembered[student.member.id])
    course.concepts.update(definition="New")
    planned(student)
    gc.collect()
    assert not remembered()
    assert not known(edition)


def test_large_courses_push_out_those_that_were_used_least_lately(monkeypatch):
    monkeypatch.setattr(editions, "_memos", LRUCache(80, editions._memos.getsizeof))
    first, second, third = courses = [mapped_course() for _ in range(3)]
    for course in (first, second, first, third):
        assert len(tags_of(course)) == 24
    assert [course.id in editions._memos for course in courses] == [True, False, True]


def test_readings_are_kept_by_their_length():
    course = mapped_course()
    aids._arranged.cache_clear()
    lesson = course.lessons.get(title="Algebra")
    lesson.content["sections"][1]["html"] = f"<p>{'a' * aids.READING_KEPT}</p>"
    lesson.save()
    for name in ("Factoring", "Angles"):
        assert aids._arranged(editions.edition_of(course), course.id_of[name], False, False)
    assert len(aids._arranged.cache) == 1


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
        event = chance.choice(["new"] * 6 + ["late", "regrade", "withdraw", "read", "hide"])
        question, now = chance.choice(questions), timezone.now()
        key = str(step if event in ("new", "late") else chance.randrange(step + 1))
        score = None if event == "withdraw" else chance.choice([0, 1, 1])
        at = now - timedelta(days=event == "late")
        for person in people:
            if event == "read":
                person.post("read", {"verdict": "hard"}, question.tags.get().concept_id)
            elif event == "hide":
                rows = person.member.evidence.filter(key=key)
                rows.update(hidden=not rows.filter(hidden=True).exists())
            else:
                report(Evidence.Source.API, [Result(person.member.id, question, key, score, at)])
        Traced.objects.filter(member=fresh.member).delete()
        record._remembered.pop(fresh.member.id, None)
        assert plan_of(remembered) == plan_of(fresh)
        held = record._remembered.get(remembered.member.id)
        reused, last = reused + (held is not None and held is last), held
    assert reused > 5


def test_a_rushed_worker_plans_without_predicting_and_predicts_the_next_time():
    student = Person(mapped_course())
    trace_member.owe(-1, -2)
    with leased(trace_member.name, -1), leased(trace_member.name, -2):
        assert "Read: Factoring" in text_of(planned(student))
    assert Path.objects.get().chances == {}
    planned(student)
    assert Path.objects.get().chances != {}


def test_a_path_follows_the_language_of_the_latest_launch():
    course = mapped_course()
    student, question = Person(course), course.questions.earliest("id")
    report(Evidence.Source.API, [Result(student.member.id, question, "a", 0, timezone.now())])
    assert "You missed your first question on Factoring" in text_of(planned(student))
    course.members.update(launch_language="es")
    page = planned(student)
    assert "Fallaste tu primera pregunta sobre Factoring" in text_of(page)
    assert page.get("lang") == "es"

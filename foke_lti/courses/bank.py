"""A course's questions. A change makes a new version; students' answers keep the old one."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from foke_core.content.question import Question as Content
from foke_lti.courses.digests import digest
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Course, Question, QuestionVersion
from foke_lti.courses.signals import course_changed

BATCH = 1000


@transaction.atomic
def save_questions(
    course: Course, contents: Iterable[Content], *, activities: bool = False
) -> dict[str, Question]:
    """Add questions, closed to students, and revise those whose key is already there.

    Returns the stored questions by key. With `activities` they are whole activities, such as a
    gradebook column, which are tagged and have results but are never asked in practice.
    """
    by_key = {content.key: content for content in contents}
    stored = dict(course.questions.values_list("key", "version__digest"))
    digests = {key: digest(content) for key, content in by_key.items()}
    changed = [content for key, content in by_key.items() if stored.get(key) != digests[key]]
    if changed:
        rows = Question.objects.bulk_create(
            [
                Question(
                    course=course,
                    key=content.key,
                    name=content.name,
                    is_activity=activities,
                    answerable=content.answerable and not activities,
                )
                for content in changed
            ],
            update_conflicts=True,
            unique_fields=["course", "key"],
            update_fields=["name", "answerable", "version", "confidence", "analysed", "analysis"],
            batch_size=BATCH,
        )
        versions = (
            QuestionVersion(
                question=row, content=content.model_dump(mode="json"), digest=digests[row.key]
            )
            for row, content in zip(rows, changed, strict=True)
        )
        QuestionVersion.objects.bulk_create(versions, batch_size=BATCH)
        latest = QuestionVersion.objects.filter(question=OuterRef("id")).order_by("-id")
        course.questions.filter(version=None).update(version=Subquery(latest.values("id")[:1]))
        build_map.owe(course.id)
    return {row.key: row for row in course.questions.defer("analysis") if row.key in by_key}


def bank(course: Course) -> QuerySet[Question]:
    """The questions proper, without whole activities."""
    return course.questions.filter(is_activity=False)


def open_to_practise(course: Course) -> QuerySet[Question]:
    return course.questions.filter(is_open=True, answerable=True)


@transaction.atomic
def open_questions(course: Course, questions: QuerySet[Question], *, is_open: bool) -> int:
    count = questions.filter(answerable=True).update(is_open=is_open)
    course_changed.send(Course, course=course)
    return count

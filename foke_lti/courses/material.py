"""A course's lessons."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from foke_core.content.document import Document
from foke_core.language.scripts import with_digits
from foke_lti.courses.digests import digest
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Course, Lesson
from foke_lti.courses.signals import course_changed


@transaction.atomic
def save_lessons(course: Course, documents: Iterable[Document]) -> None:
    """Add lessons, closed to students, and revise those whose file name is already there."""
    stored = dict(course.lessons.values_list("name", "digest"))
    changed = [document for document in documents if stored.get(document.name) != digest(document)]
    for document in changed:
        values = {
            "title": document.title,
            "content": document.model_dump(mode="json"),
            "digest": digest(document),
        }
        course.lessons.update_or_create(name=document.name, defaults=values)
    if changed:
        put_in_order(course)
        build_map.owe(course.id)


@transaction.atomic
def open_lessons(course: Course, lessons: QuerySet[Lesson], *, is_open: bool) -> int:
    count = lessons.update(is_open=is_open)
    course_changed.send(Course, course=course)
    return count


@transaction.atomic
def remove_lesson(lesson: Lesson) -> None:
    build_map.owe(lesson.course_id)
    lesson.delete()
    course_changed.send(Course, course=lesson.course)


def put_in_order(course: Course) -> None:
    def by_name(lesson: Lesson) -> str:
        # So that "week 2" comes before "week 10".
        return re.sub(
            r"\d+", lambda number: number[0].zfill(12), with_digits(lesson.name.casefold())
        )

    lessons = sorted(course.lessons.only("course", "name"), key=by_name)
    for position, lesson in enumerate(lessons):
        lesson.position = position
    Lesson.objects.bulk_update(lessons, ["position"])

"""The job that makes an approved copy."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foke_lti.courses.ai_switch import carry_objections
from foke_lti.courses.forest import build_map
from foke_lti.courses.map.store import make_room_for_copy
from foke_lti.courses.material import put_in_order
from foke_lti.courses.models import Concept, Course, Lesson, MapState, Question
from foke_lti.courses.progress import progress_of
from foke_lti.courses.signals import course_changed
from foke_lti.courses.vectors import take_encoder
from foke_lti.homework.models import Homework
from foke_lti.integration.copying.rows import Copier
from foke_lti.integration.models import CourseCopy
from foke_lti.integration.teaching.setup import SECRET
from foke_lti.jobs.owed import job
from foke_lti.learning.models import Link
from foke_lti.lms import outbox


@job("slow")
def make_copy(copy_id: int) -> None:
    approved = CourseCopy.objects.filter(id=copy_id, state=CourseCopy.State.APPROVED)
    with transaction.atomic():
        if copy := approved.first():
            outcome = _copy_content(copy.source, copy.target, keep_open=copy.keep_open)
            approved.update(state=CourseCopy.State.DONE, copied_at=timezone.now(), outcome=outcome)


def _copy_content(source: Course, target: Course, *, keep_open: bool) -> dict[str, int]:
    merging = any(rows.exists() for rows in (target.lessons, target.questions, target.concepts))
    unfinished = progress_of(source).busy
    make_room_for_copy(source, target)
    # The source's record of its teachers' edits keeps a rebuild from undoing them.
    MapState.objects.filter(course=target, edited=False).delete()
    # Undoing an earlier edit would restore the map as it was without the copy.
    target.map_edits.all().delete()
    copier = Copier(source, target)
    copier.run()
    carry_objections(source, target)
    take_encoder(source, target, merging=merging)
    added = copier.added
    closed = _close(target, added[Lesson], added[Question], only_secrets=keep_open)
    for link in target.links.filter(id__in=added[Link]):
        if link.closable:
            # The new term's LMS course may hide it for weeks.
            link.opens_at_launch = keep_open and (link.is_open or link.opens_at_launch)
            link.is_open = False
            link.save(update_fields=["is_open", "opens_at_launch"])
    _give_columns(source, target)
    if merging:
        put_in_order(target)
    if merging or unfinished:
        build_map.owe(target.id)
    course_changed.send(Course, course=target)
    return {
        "lessons": len(added[Lesson]),
        "concepts": target.concepts.filter(id__in=added[Concept]).count(),
        "questions": len(added[Question] - _activities(target)),
        "secrets": closed if keep_open else 0,
        "homework": len(added[Homework]),
        "kept": sum(len(copier.ids[model]) - len(added[model]) for model in (Lesson, Question)),
    }


def _close(course: Course, lessons: set[int], questions: set[int], *, only_secrets: bool) -> int:
    """Exams and solutions are often opened at the end of a term, and must not begin the next so."""
    named: list[tuple[QuerySet[Any], list[str]]] = [
        (course.lessons.filter(id__in=lessons), ["title", "name"]),
        (course.questions.filter(id__in=questions), ["version__content__category"]),
    ]
    closed = 0
    for rows, fields in named:
        found = rows.filter(is_open=True).values_list("id", *fields)
        ids = [id for id, *names in found if not only_secrets or SECRET.search(str(names))]
        closed += rows.filter(id__in=ids).update(is_open=False)
    return closed


def _activities(course: Course) -> set[int]:
    return set(course.questions.filter(is_activity=True).values_list("id", flat=True))


def _give_columns(source: Course, target: Course) -> None:
    """The LMS copied the line items under new addresses, which the outbox finds by their keys."""
    graded = {link.key: link.column for link in source.links.select_related("column")}
    for link in target.links.filter(column=None):
        if old := graded.get(link.key):
            link.column = outbox.column_for(target.context, link.key, old.label, old.points)
            link.save(update_fields=["column"])

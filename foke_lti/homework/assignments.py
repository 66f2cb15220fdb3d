"""Setting homework."""

import uuid
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from foke_core.assessment.values import OVERALL
from foke_core.content.question import Question
from foke_core.content.richtext import from_plain
from foke_core.content.rubric import Criterion
from foke_core.formats.markup import from_markdown
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Course, Member
from foke_lti.homework.criteria import link_concepts
from foke_lti.homework.feedback import owe_feedback, try_reference
from foke_lti.homework.models import Homework
from foke_lti.homework.releasing import pass_on_all
from foke_lti.homework.suggestions import read_again, suggest
from foke_lti.learning.models import Link
from foke_lti.learning.tracing import trace_course

# What feedback and suggested marks depend on.
_CONTENT = ("prompt", "reference", "rubric", "setup", "tests")


def homeworks_of(course: Course) -> QuerySet[Homework]:
    rows = Homework.objects.filter(link__course=course)
    return rows.select_related("link", "source", "activity__version").order_by("link")


def shown_to(member: Member) -> QuerySet[Homework]:
    """Pulled work shows only to those who handed it in, as the LMS may keep it from the rest."""
    theirs = Q(source__shown=True, pk__in=member.submissions.values("homework"))
    return homeworks_of(member.course).filter(Q(source=None, link__is_open=True) | theirs)


def new_homework(course: Course, kind: str = Homework.Kind.SHORT_ANSWER) -> Homework:
    """An unsaved one, closed to students."""
    key = f"homework-{uuid.uuid4().hex[:12]}"
    return Homework(link=Link(course=course, kind=Link.Kind.HOMEWORK, key=key), kind=kind)


@transaction.atomic
def save_homework(
    homework: Homework, *, title: str, due_at: datetime | None = None, **fields: Any
) -> Homework:
    """`fields` are those of `Homework`."""
    link = homework.link
    link.title, link.due_at = title, due_at
    link.save(update_fields=["title", "due_at"] if link.pk else None)
    before = Homework.objects.filter(pk=link.pk).values(*_CONTENT, "points").first()
    for name, value in fields.items():
        setattr(homework, name, value)
    content = Question(
        key=link.key,
        name=title,
        type="essay",
        text=from_markdown(homework.prompt),
        feedback=from_plain(homework.reference),
    )
    homework.activity = save_questions(link.course, [content], activities=True)[link.key]
    homework.link = link
    homework.save()
    for derived in ("criteria", "assignment"):
        vars(homework).pop(derived, None)
    if not before or any(before[name] != getattr(homework, name) for name in _CONTENT):
        _start_again(homework)
    elif before["points"] != homework.points:
        if not homework.criteria:  # they are in the old points
            homework.submissions.update(suggestion=None, doubt=1)
        suggest.owe(homework.pk)
    trace_course(link.course)
    return homework


def _start_again(homework: Homework) -> None:
    """Released marks keep their feedback, but are read again to calibrate the suggestions."""
    homework.submissions.update(run=None, suggestion=None, doubt=1, faults=0)
    Homework.objects.filter(pk=homework.pk).update(reference_run=None)
    homework.submissions.filter(current=True).update(feedback=None)
    owe_feedback(homework.submissions.filter(current=True))
    read_again.owe(homework.pk)
    if homework.kind == Homework.Kind.CODE:
        try_reference.owe(homework.pk)
    # An unreleased mark by other criteria or weights goes back to the pile, where it is filled in.
    unreleased = homework.submissions.filter(mark__isnull=False, mark__released_at=None)
    stale = [
        id
        for id, out_of in unreleased.values_list("id", "mark__out_of")
        if out_of != homework.out_of and {*out_of, *homework.out_of} != {OVERALL}
    ]
    homework.submissions.filter(id__in=stale).update(mark=None)


@transaction.atomic
def save_rubric(
    homework: Homework,
    criteria: Sequence[Criterion],
    concepts: Mapping[str, Sequence[int]] | None = None,
) -> None:
    """`concepts` are ids, by the name of the criterion that shows them."""
    link, rubric = homework.link, [each.model_dump() for each in criteria]
    save_homework(homework, title=link.title, due_at=link.due_at, rubric=rubric)
    link_concepts(homework, concepts or {})
    pass_on_all.owe(homework.pk)

"""Setting homework."""

import uuid
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from foke_core.content.question import Question
from foke_core.content.richtext import from_plain
from foke_core.formats.markup import from_markdown
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Course
from foke_lti.homework.feedback import write_feedback
from foke_lti.homework.models import Homework
from foke_lti.learning.models import Link
from foke_lti.learning.tracing import trace_course


def homeworks_of(course: Course) -> QuerySet[Homework]:
    return Homework.objects.filter(link__course=course).select_related("link").order_by("link")


def new_homework(course: Course) -> Homework:
    """An unsaved one, closed to students."""
    key = f"homework-{uuid.uuid4().hex[:12]}"
    return Homework(link=Link(course=course, kind=Link.Kind.HOMEWORK, key=key))


@transaction.atomic
def save_homework(
    homework: Homework,
    *,
    title: str,
    prompt: str,
    reference: str,
    points: int,
    due_at: datetime | None = None,
) -> Homework:
    link = homework.link
    link.title, link.due_at = title, due_at
    link.save()
    content = Question(
        key=link.key,
        name=title,
        type="essay",
        text=from_markdown(prompt),
        feedback=from_plain(reference),
    )
    homework.activity = save_questions(link.course, [content], activities=True)[link.key]
    homework.link = link
    reworded = (homework.prompt, homework.reference) != (prompt, reference)
    homework.prompt, homework.reference, homework.points = prompt, reference, points
    homework.save()
    if reworded:
        unmarked = homework.submissions.filter(released_at=None)
        write_feedback.owe(*unmarked.values_list("id", flat=True))
    trace_course(link.course)
    return homework

"""What a teacher sets for students, and the gradebook column that each has if it is graded."""

from datetime import datetime

from django.db import transaction

from foke_lti.courses.models import Visit
from foke_lti.learning.models import Link
from foke_lti.learning.set_work import Placed
from foke_lti.learning.tracing import trace_course
from foke_lti.lms import outbox


def address_of(visit: Visit, link: Link | Placed) -> str:
    """The page where a student does the link's work."""
    if link.kind == Link.Kind.HOMEWORK:
        return visit.url("my-homework", link.id)
    if link.kind == Link.Kind.PRACTICE:
        return visit.url("set-practice", link.id)
    return visit.url(link.kind)


@transaction.atomic
def place(link: Link, *, points: float | None, due_at: datetime | None, wait: bool = False) -> None:
    """Note that the link is going into the LMS course, with a column if it has points.

    With `wait`, it opens only when a student first follows it from there.
    """
    if points:
        link.column = outbox.column_for(link.course.context, link.key, link.title, points)
    link.due_at = due_at
    link.opens_at_launch = wait and not link.is_open
    link.save()
    if not link.opens_at_launch:
        set_open(link, is_open=True)


@transaction.atomic
def set_open(link: Link, *, is_open: bool) -> None:
    link.is_open, link.opens_at_launch = is_open, False
    link.save(update_fields=["is_open", "opens_at_launch"])
    trace_course(link.course)

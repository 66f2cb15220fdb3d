"""Students who are stuck, inactive or short of evidence. Nobody is in two of these lists."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from foke_lti.courses.models import Concept, Course, Member
from foke_lti.homework.models import Submission

INACTIVE_AFTER = timedelta(days=7)
ENOUGH_ANSWERS = 5
TITLES = {
    "stuck": gettext_lazy("Stuck"),
    "inactive": gettext_lazy("Inactive"),
    "unknown": gettext_lazy("Short of evidence"),
}


class Entry(NamedTuple):
    member: Member
    answers: int
    active_at: datetime | None
    stuck_on: list[Concept]


def lists_of(course: Course, students: QuerySet[Member]) -> dict[str, QuerySet[Member]]:
    since = timezone.now() - INACTIVE_AFTER
    # Homework is no evidence until it is marked, and yet shows that a student is at work.
    handed_in = Submission.objects.filter(homework__link__course=course, submitted_at__gt=since)
    active = Q(summary__active_at__gt=since) | Q(id__in=handed_in.values("member"))
    stuck = Q(summary__isnull=False) & ~Q(summary__stuck_on=[])
    few = Q(summary=None) | Q(summary__answers__lt=ENOUGH_ANSWERS)
    longest_away = F("summary__active_at").asc(nulls_last=True)
    rows = students.select_related("summary").defer("summary__cells", "summary__weeks")
    return {
        "stuck": rows.filter(active, stuck).order_by("-summary__active_at", "name", "id"),
        "inactive": rows.exclude(active).order_by(longest_away, "name", "id"),
        "unknown": rows.filter(active, few).exclude(stuck).order_by("name", "id"),
    }


def entries(course: Course, members: Iterable[Member]) -> list[Entry]:
    pairs = [(member, getattr(member, "summary", None)) for member in members]
    named = {id for _, summary in pairs if summary for id in summary.stuck_on}
    concepts = course.concepts.only("course", "name").in_bulk(named)
    return [
        Entry(member, s.answers, s.active_at, [concepts[id] for id in s.stuck_on if id in concepts])
        if s
        else Entry(member, 0, None, [])
        for member, s in pairs
    ]

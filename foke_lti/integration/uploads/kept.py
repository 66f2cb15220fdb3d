"""The results that uploads have brought into a course, by the activity that they came from."""

from typing import Any

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet

from foke_lti.courses.models import Course
from foke_lti.learning.models import Evidence
from foke_lti.learning.tracing import trace_member


def activities(course: Course) -> QuerySet[Any, Any]:
    counted = _uploaded(course).values("activity").order_by("activity")
    return counted.annotate(
        results=Count("id"),
        students=Count("member", distinct=True),
        hidden_results=Count("id", filter=Q(hidden=True)),
        latest=Max("answered_at"),
    )


def quiz_titles(course: Course) -> list[str]:
    """The activities whose results came question by question."""
    by_question = _uploaded(course).exclude(activity=F("question__name"))
    return list(by_question.values_list("activity", flat=True).distinct())


def has_results(course: Course) -> bool:
    return _uploaded(course).exists()


def set_hidden(course: Course, activity: str, *, hidden: bool) -> None:
    _change(_uploaded(course).filter(activity=activity, hidden=not hidden), hidden=hidden)


def withdraw(course: Course, activity: str) -> None:
    _change(_uploaded(course).filter(activity=activity), superseded=True)


def _uploaded(course: Course) -> QuerySet[Evidence]:
    source = Evidence.Source.UPLOAD
    return Evidence.objects.filter(member__course=course, source=source, superseded=False)


@transaction.atomic
def _change(rows: QuerySet[Evidence], **values: bool) -> None:
    trace_member.owe(*rows.values_list("member", flat=True).distinct())
    rows.update(**values)

"""The wrong answers that several students share."""

from typing import NamedTuple

from django.db.models import Count, Min, QuerySet

from foke_core.tracing.mastery import PASS
from foke_lti.courses.models import Concept, Member, QuestionVersion
from foke_lti.learning.models import Evidence


class Mistake(NamedTuple):
    version: QuestionVersion  # as the students were asked it
    given: str
    students: int


def usual_mistakes(concept: Concept, students: QuerySet[Member], count: int) -> list[Mistake]:
    questions = list(concept.tags.filter(question__is_activity=False).values_list("question"))
    wrong = Evidence.objects.filter(
        question__in=[id for (id,) in questions],
        member__in=students,
        superseded=False,
        score__lte=PASS,
    ).exclude(given="")
    shared = (
        wrong.values_list("version", "given")
        .annotate(students=Count("member", distinct=True))
        .alias(first=Min("id"))
        .filter(students__gt=1)
        .order_by("-students", "first")
    )
    found = list(shared[:count])
    versions = QuestionVersion.objects.in_bulk([version for version, _, _ in found])
    return [Mistake(versions[version], given, students) for version, given, students in found]

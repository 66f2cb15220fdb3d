"""The activities outside FOKE to which a student's path may link."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from foke_core.planning.values import Elsewhere
from foke_lti.courses.models import Course, Member
from foke_lti.learning.models import Activity
from foke_lti.learning.outline import known_evidence


def linked_activities(course: Course) -> QuerySet[Activity]:
    return Activity.objects.filter(question__course=course).exclude(url="")


def activities_for(member: Member) -> list[Elsewhere]:
    """Those in which they have a result, and those that their teacher offers to everyone."""
    linked = linked_activities(member.course)
    rows = list(linked.select_related("question").defer("question__analysis").order_by("id"))
    if not rows:
        return []
    topics = defaultdict(set)
    answers = known_evidence(member).filter(origin__in=linked)
    for activity, concept in answers.values_list("origin", "question__tags__concept"):
        topics[activity].add(concept)
    tried = set(topics)
    # Their own answers say best what an activity covers, unless a teacher has said.
    described = linked.filter(~Q(id__in=tried) | Q(question__confirmed=True))
    for activity, concept in described.values_list("id", "question__tags__concept"):
        topics[activity].add(concept)
    return [
        Elsewhere(
            row.id, row.question.name, row.url, frozenset(topics[row.id] - {None}), row.id in tried
        )
        for row in rows
        if row.offered or row.id in tried
    ]

"""The part of a course that is open to its students."""

from collections import defaultdict
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Concept, Course, Member, Tag
from foke_lti.learning.models import Evidence

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations


class Openness(TypedDict):
    practisable: bool
    readable: bool


def visible_concepts(course: Course) -> "QuerySet[WithAnnotations[Concept, Openness]]":
    """Concepts of open lessons or open questions. Even a heading of the rest may be a secret."""
    # With `question__in`, SQLite would go through the whole bank for each concept.
    is_open = Exists(open_to_practise(course).filter(id=OuterRef("question")))
    tags = Tag.objects.filter(is_open, concept=OuterRef("id"))
    return course.concepts.annotate(
        practisable=Exists(tags), readable=Q(lesson__isnull=False, lesson__is_open=True)
    ).filter(Q(practisable=True) | Q(lesson__is_open=True))


def open_questions_by_concept(course: Course) -> dict[int, set[int]]:
    """In teaching order, for the concepts that have any."""
    found = defaultdict(set)
    tags = Tag.objects.filter(question__in=open_to_practise(course))
    for concept, question in tags.order_by("concept__position", "concept").values_list(
        "concept", "question"
    ):
        found[concept].add(question)
    return dict(found)


def known_evidence(member: Member) -> QuerySet[Evidence]:
    """What mastery rests on, oldest first. The key orders ties, however the rows arrived."""
    return member.evidence.filter(superseded=False, hidden=False).order_by("answered_at", "key")

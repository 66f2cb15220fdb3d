"""A course's map and bank as students meet them, and the part that is open to them."""

from collections import defaultdict
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.editions import Edition, edition_of, kept
from foke_lti.courses.models import Concept, Course, Member, Tag
from foke_lti.learning.models import Evidence
from foke_lti.prepared import Prepared

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations


class Openness(TypedDict):
    practisable: bool
    readable: bool


class Seen(NamedTuple):
    name: str
    readable: bool
    practisable: bool


def visible_concepts(course: Course) -> "QuerySet[WithAnnotations[Concept, Openness]]":
    """Concepts of open lessons or open questions. Even a heading of the rest may be a secret."""
    # With `question__in`, SQLite would go through the whole bank for each concept.
    is_open = Exists(open_to_practise(course).filter(id=OuterRef("question")))
    tags = Tag.objects.filter(is_open, concept=OuterRef("id"))
    return course.concepts.annotate(
        practisable=Exists(tags), readable=Q(lesson__isnull=False, lesson__is_open=True)
    ).filter(Q(practisable=True) | Q(lesson__is_open=True))


@kept
def in_sight(course: Course) -> dict[int, Seen]:
    """The visible concepts by id, in teaching order."""
    rows = visible_concepts(course).values_list("id", *Seen._fields)
    return {id: Seen(*facts) for id, *facts in rows}


def concept_in_sight(course: Course, concept_id: int) -> Concept | None:
    # A copy, or the shared row would hold on to each lesson that is read through it.
    return (
        copy(_concept(edition_of(course), concept_id)) if concept_id in in_sight(course) else None
    )


@lru_cache(1024)
def _concept(_edition: Edition, concept_id: int) -> Concept | None:
    return _stored_concept.first(concept_id)


_stored_concept = Prepared(lambda id: Concept.objects.filter(id=id))


@kept
def parents_of(course: Course) -> dict[int, int | None]:
    return dict(course.concepts.values_list("id", "parent"))


@kept
def open_questions_by_concept(course: Course) -> dict[int, set[int]]:
    """In teaching order, for the concepts that have any."""
    found = defaultdict(set)
    tags = Tag.objects.filter(question__in=open_to_practise(course))
    for concept, question in tags.order_by("concept__position", "concept").values_list(
        "concept", "question"
    ):
        found[concept].add(question)
    return dict(found)


@kept
def tags_of(course: Course) -> dict[int, tuple[int, ...]]:
    """The concepts of each tagged question, whether or not it is open."""
    found: dict[int, tuple[int, ...]] = {}
    tags = Tag.objects.filter(question__course=course)
    for question, concept in tags.values_list("question", "concept"):
        found[question] = (*found.get(question, ()), concept)
    return found


@kept
def whole_activities(course: Course) -> set[int]:
    """Their question ids."""
    return set(course.questions.filter(is_activity=True).values_list("id", flat=True))


def known_evidence(member: Member) -> QuerySet[Evidence]:
    """What mastery rests on, oldest first. The key orders ties, however the rows arrived."""
    return member.evidence.filter(superseded=False, hidden=False).order_by("answered_at", "key")

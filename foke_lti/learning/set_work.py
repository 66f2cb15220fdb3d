"""The homework, practice and opening check that a student still has to do."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime

from django.db.models import Q, QuerySet

from foke_core.planning.values import SetWork
from foke_lti.courses.models import Member, Tag
from foke_lti.learning.models import Link
from foke_lti.learning.syllabus import Syllabus

# Higher layers add to these when they start. Both speak of links by their ids.
PERSONAL_DATES: list[Callable[[Member], Mapping[int, datetime | None]]] = []  # as in an extension
CLOSED: list[Callable[[Member], Iterable[int]]] = []  # what the member can no longer hand in


def open_links(member: Member) -> QuerySet[Link]:
    theirs = Q(by_assignment=False) | Q(id__in=member.assigned.values("link"))
    return member.course.links.filter(theirs, is_open=True)


def unfinished_links(member: Member) -> QuerySet[Link]:
    return (
        open_links(member)
        .filter(kind__in=[Link.Kind.HOMEWORK, Link.Kind.PRACTICE, Link.Kind.CHECK])
        .exclude(id__in=member.completions.filter(share__gte=1).values("link"))
    )


def set_work(member: Member, syllabus: Syllabus) -> list[SetWork]:
    if not (links := list(unfinished_links(member))):
        return []
    dates = {id: due_at for find in PERSONAL_DATES for id, due_at in find(member).items()}
    closed = {id for find in CLOSED for id in find(member)}
    concepts = defaultdict(set)
    chosen = Link.concepts.through.objects.filter(link__in=links)
    tags = Tag.objects.filter(
        question__course=member.course, question__key__in=[link.key for link in links]
    )
    for key, concept in (
        *chosen.values_list("link__key", "concept"),
        *tags.values_list("question__key", "concept"),
    ):
        concepts[key].add(concept)
    return [
        SetWork(
            link.id,
            link.title,
            dates.get(link.id, link.due_at),
            link.kind == Link.Kind.CHECK,
            frozenset(concepts[link.key]),
            is_personal=link.by_assignment,
        )
        for link in links
        if link.id not in closed and _can_be_done(link, concepts[link.key], syllabus)
    ]


def _can_be_done(link: Link, concepts: set[int], syllabus: Syllabus) -> bool:
    if link.kind == Link.Kind.PRACTICE:
        return not concepts.isdisjoint(syllabus.all_questions)
    return link.kind == Link.Kind.HOMEWORK or bool(syllabus.questions)

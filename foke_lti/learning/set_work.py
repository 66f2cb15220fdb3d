"""The homework, practice and opening check that a student still has to do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from foke_core.planning.values import SetWork
from foke_lti.courses.editions import kept
from foke_lti.courses.models import Course, Member, Tag
from foke_lti.learning.models import Assigned, Completion, Link
from foke_lti.learning.syllabus import Syllabus
from foke_lti.prepared import Prepared

# Higher layers add to these when they start. Both speak of homework links by their ids.
PERSONAL_DATES: list[Callable[[Member], Mapping[int, datetime | None]]] = []  # as in an extension
CLOSED: list[Callable[[Member], Iterable[int]]] = []  # what the member can no longer hand in

_WORK = (Link.Kind.HOMEWORK, Link.Kind.PRACTICE, Link.Kind.CHECK)


class Placed(NamedTuple):
    """The facts of a `Link`."""

    id: int
    kind: str
    title: str
    due_at: datetime | None
    is_open: bool
    by_assignment: bool
    column: int | None
    concepts: frozenset[int]  # that were chosen for it, or that its question is tagged with


@kept
def links_of(course: Course) -> dict[int, Placed]:
    concepts = defaultdict(set)
    chosen = Link.concepts.through.objects.filter(link__course=course, concept__removed=False)
    tags = Tag.objects.filter(question__course=course, question__key__in=course.links.values("key"))
    for key, concept in (
        *chosen.values_list("link__key", "concept"),
        *tags.values_list("question__key", "concept"),
    ):
        concepts[key].add(concept)
    rows = course.links.values_list("key", *Placed._fields[:-1])
    return {row[1]: Placed(*row[1:], frozenset(concepts[row[0]])) for row in rows}  # type: ignore[call-arg]


def open_links(member: Member) -> QuerySet[Link]:
    theirs = Q(by_assignment=False) | Q(id__in=member.assigned.values("link"))
    return member.course.links.filter(theirs, is_open=True)


def links_for(member: Member) -> dict[Placed, datetime | None]:
    """Those of the class, and those that were assigned to the member, with when."""
    links = links_of(member.course).values()
    since = dict(_assigned(member.id)) if any(link.by_assignment for link in links) else {}
    return {
        link: since.get(link.id) for link in links if not link.by_assignment or link.id in since
    }


def open_link(member: Member, ids: Collection[int]) -> tuple[Placed | None, datetime | None]:
    """The first of those links that is open to the member, and when it was assigned to them."""
    theirs = links_for(member).items() if ids else ()
    return next((each for each in theirs if each[0].id in ids and each[0].is_open), (None, None))


def unfinished_links(member: Member) -> list[Placed]:
    work = [link for link in links_for(member) if link.is_open and link.kind in _WORK]
    done = shares_of(member) if work else {}
    return [link for link in work if done.get(link.id, 0) < 1]


def shares_of(member: Member) -> dict[int, float]:
    """How much of each link's work they have done."""
    return dict(_shares(member.id))


def set_work(member: Member, syllabus: Syllabus) -> list[SetWork]:
    links = unfinished_links(member)
    dates: dict[int, datetime | None] = {}
    closed: set[int] = set()
    if any(link.kind == Link.Kind.HOMEWORK for link in links):
        dates = {id: due_at for find in PERSONAL_DATES for id, due_at in find(member).items()}
        closed = {id for find in CLOSED for id in find(member)}
    return [
        SetWork(
            link.id,
            link.title,
            dates.get(link.id, link.due_at),
            link.kind == Link.Kind.CHECK,
            link.concepts,
            is_personal=link.by_assignment,
        )
        for link in links
        if link.id not in closed and _can_be_done(link, syllabus)
    ]


def _can_be_done(link: Placed, syllabus: Syllabus) -> bool:
    if link.kind == Link.Kind.PRACTICE:
        return any(concept in syllabus.all_questions for concept in link.concepts)
    return link.kind == Link.Kind.HOMEWORK or bool(syllabus.questions)


@Prepared
def _assigned(member_id: int) -> "QuerySet[Assigned, tuple[int, datetime]]":
    return Assigned.objects.filter(member=member_id).values_list("link", "at")


@Prepared
def _shares(member_id: int) -> "QuerySet[Completion, tuple[int, float]]":
    return Completion.objects.filter(member=member_id).values_list("link", "share")

"""The activities outside FOKE to which a student's path may link."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from foke_core.planning.values import Elsewhere
from foke_lti.courses.editions import kept
from foke_lti.courses.models import Course, Member
from foke_lti.learning.history import Row
from foke_lti.learning.models import Activity
from foke_lti.learning.outline import tags_of


class Linked(NamedTuple):
    question: int
    title: str
    confirmed: bool  # a teacher chose its tags
    url: str
    offered: bool


@kept
def linked_activities(course: Course) -> dict[int, Linked]:
    rows = Activity.objects.filter(question__course=course).exclude(url="").order_by("id")
    fields = ("id", "question", "question__name", "question__confirmed", "url", "offered")
    return {id: Linked(*facts) for id, *facts in rows.values_list(*fields)}


def activities_for(member: Member, rows: Iterable[Row]) -> list[Elsewhere]:
    """Those in which they have a result, and those that their teacher offers to everyone."""
    linked, tags = linked_activities(member.course), tags_of(member.course)
    tried: dict[int, set[int]] = defaultdict(set)
    for row in rows:
        if row.origin is not None:
            tried[row.origin].update(tags.get(row.question, ()))

    def topics(id: int, activity: Linked) -> frozenset[int]:
        """Their own answers say best what an activity covers, unless a teacher has said."""
        said = tags.get(activity.question, ()) if activity.confirmed or id not in tried else ()
        return frozenset((*said, *tried.get(id, ())))

    return [
        Elsewhere(id, each.title, each.url, topics(id, each), id in tried)
        for id, each in linked.items()
        if each.offered or id in tried
    ]

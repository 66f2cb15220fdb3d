"""What teachers have opened, pinned and dated, as it bears on each concept."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from foke_lti.courses.editions import kept
from foke_lti.courses.models import Course, Member
from foke_lti.learning.models import Pace
from foke_lti.learning.outline import parents_of

Parents = Mapping[int, int | None]


@dataclass(frozen=True)
class Paced:
    state: str = ""
    opens_on: date | None = None
    due_on: date | None = None

    def holds(self, today: date) -> bool:
        """Whether paths and the opening check must leave the concept out."""
        return self.state == Pace.State.HELD or (self.opens_on or today) > today


@kept
def paces(course: Course) -> dict[int, Paced]:
    """For the concepts that have any. The nearest setting above a concept applies to it."""
    if not (rows := {row.concept_id: row for row in course.paces.all()}):
        return {}
    parents = parents_of(course)
    found = {}
    for concept in parents:
        if own := [rows[id] for id in lineage(concept, parents) if id in rows]:
            # A part with a state of its own does not wait for its tree's date.
            start = next((row for row in own if row.state or row.opens_on), own[0])
            found[concept] = Paced(
                next((row.state for row in own if row.state), ""),
                start.opens_on,
                next((row.due_on for row in own if row.due_on), None),
            )
    return found


@kept
def held_on(course: Course, today: date) -> set[int]:
    return {concept for concept, paced in paces(course).items() if paced.holds(today)}


def held_from(member: Member) -> set[int]:
    return held_on(member.course, local_now(member).date())


def lineage(concept: int, parents: Parents) -> Iterator[int]:
    """A concept, and then all that it is part of."""
    yield concept
    while (parent := parents[concept]) is not None and parent in parents:
        yield (concept := parent)


def local_now(member: Member) -> datetime:
    zone = ZoneInfo(member.time_zone) if member.time_zone else timezone.get_default_timezone()
    return timezone.localtime(timezone=zone)

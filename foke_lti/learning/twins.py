"""A result that was both uploaded and pulled from the LMS counts once, as the LMS has it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from foke_core.formats.reports.summaries import comparable
from foke_lti.learning.models import Evidence

# In minutes. A report names no time zone, and the teacher may have chosen the wrong one.
ZONE_STEP, ZONES_APART = 15, 26 * 60

_FACTS = ("member", "question", "answered_at", "activity")


class Pulled:
    """What a connector has brought for some members, which is all their work in each activity."""

    def __init__(self, members: Collection[int]) -> None:
        self.titles: set[tuple[int, str]] = set()
        self.minutes: set[tuple[int, int]] = set()
        self.answers: dict[tuple[int, int], list[int]] = defaultdict(list)
        # FOKE's mark on an LMS's assignment has that origin too.
        rows = Evidence.objects.filter(member__in=members, origin__isnull=False, superseded=False)
        for member, question, at, title in rows.values_list(*_FACTS[:3], "origin__question__name"):
            self.titles.add((member, comparable(title)))
            self.minutes.add((member, _minute(at)))
            self.answers[member, question].append(_minute(at))

    def has(self, member: int, question: int, at: datetime, title: str) -> bool:
        """Reports have no ids, only an activity's title or the minute that an attempt ended."""
        if not self.titles:
            return False
        gaps = (abs(_minute(at) - other) for other in self.answers.get((member, question), ()))
        return (
            (member, comparable(title)) in self.titles
            or (member, _minute(at)) in self.minutes
            or any(gap % ZONE_STEP == 0 and gap <= ZONES_APART for gap in gaps)
        )


def supersede_uploads(members: Collection[int]) -> None:
    uploaded = Evidence.objects.filter(
        member__in=members, source=Evidence.Source.UPLOAD, superseded=False
    )
    if rows := list(uploaded.values_list("id", *_FACTS)):
        pulled = Pulled(members)
        twins = [id for id, *facts in rows if pulled.has(*facts)]
        Evidence.objects.filter(id__in=twins).update(superseded=True)


def _minute(at: datetime) -> int:
    return int(at.timestamp() // 60)

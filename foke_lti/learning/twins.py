"""A result that arrives in two ways counts once: as pulled, else as posted, else as uploaded."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import Q

from foke_core.formats.reports.summaries import comparable
from foke_lti.learning.models import Evidence

# In minutes. A report names no time zone, and the teacher may have chosen the wrong one.
ZONE_STEP, ZONES_APART = 15, 26 * 60

Source = Evidence.Source
# For each source, the weaker ones whose rows it replaces.
_REPLACES = {Source.LMS: [Source.API, Source.UPLOAD], Source.API: [Source.UPLOAD]}
_FACTS = ("member", "question", "answered_at", "activity")


class Rivals:
    """What stronger sources than this one have brought for some members."""

    def __init__(self, source: str, members: Collection[int]) -> None:
        self.source = source
        self.questions: set[tuple[int, int, int]] = set()
        # Of whole activities, for which a source brings all of a student's work.
        self.titles: dict[tuple[int, str], set[int]] = defaultdict(set)
        self.minutes: set[tuple[int, int]] = set()
        self.answers: dict[tuple[int, int], list[int]] = defaultdict(list)
        # FOKE's mark on an LMS's assignment has that origin too.
        pulled = Q(origin__isnull=False) & ~Q(source=Source.API)
        stronger = {Source.API.value: pulled, Source.UPLOAD.value: pulled | Q(source=Source.API)}
        if source not in stronger:
            return
        rows = Evidence.objects.filter(stronger[source], member__in=members, superseded=False)
        for member, question, at, title in rows.values_list(*_FACTS[:3], "origin__question__name"):
            minute = _minute(at)
            self.questions.add((member, question, minute))
            if title is not None:
                self.titles[member, comparable(title)].add(minute)
                self.minutes.add((member, minute))
                self.answers[member, question].append(minute)

    def has(self, member: int, question: int, at: datetime, title: str) -> bool:
        if not self.questions:
            return False
        minute, same_title = _minute(at), self.titles.get((member, comparable(title)), set())
        if (member, question, minute) in self.questions:
            return True
        if self.source == Source.API:  # its times are exact, and its titles may be anyone's
            return minute in same_title
        # Reports have no ids, only an activity's title or the minute that an attempt ended.
        gaps = (abs(minute - other) for other in self.answers.get((member, question), ()))
        return (
            bool(same_title)
            or (member, minute) in self.minutes
            or any(gap % ZONE_STEP == 0 and gap <= ZONES_APART for gap in gaps)
        )


def supersede_twins(source: Source, members: Collection[int]) -> None:
    """After this source has brought results for these members."""
    for weaker in _REPLACES.get(source, []):
        standing = Evidence.objects.filter(member__in=members, source=weaker, superseded=False)
        if rows := list(standing.values_list("id", *_FACTS)):
            rivals = Rivals(weaker, members)
            twins = [id for id, *facts in rows if rivals.has(*facts)]
            Evidence.objects.filter(id__in=twins).update(superseded=True)


def _minute(at: datetime) -> int:
    return int(at.timestamp() // 60)

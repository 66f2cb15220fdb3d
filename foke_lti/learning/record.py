"""A student's answers in the forms that mastery and paths take.

A worker remembers the record of a student who is at work, so that their next answer only adds to
it. What depends on the clock, such as fading, may therefore be a few minutes old on a path.
"""

import threading
from collections.abc import Hashable
from contextlib import suppress
from datetime import timedelta

from cachetools import TTLCache
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from foke_core.planning.practice import is_askable
from foke_core.planning.values import Topic
from foke_core.tracing.mastery import Mastery, State
from foke_lti.courses.editions import edition_of
from foke_lti.courses.models import Member
from foke_lti.learning.completion import answered_among
from foke_lti.learning.history import Row, known_to, rows_by, rows_since
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import tags_of
from foke_lti.learning.pacing import local_now
from foke_lti.learning.tries import Tries, tries_in
from foke_lti.prepared import Prepared

REMEMBERED_FOR = timedelta(minutes=5)
ROWS_REMEMBERED = 300_000  # of all students together, at about a kilobyte each

_remembered: "TTLCache[int, Record]" = TTLCache(
    ROWS_REMEMBERED, REMEMBERED_FOR.total_seconds(), getsizeof=lambda record: len(record.rows) + 50
)
_lock = threading.Lock()


class Record:
    def __init__(self, member: Member) -> None:
        self.setting = _setting(member)
        self.tags, self.read_at = tags_of(member.course), local_now(member)
        self.rows: list[Row] = []
        self.by_question: Tries = {}
        self.by_concept: Tries = {}
        self.answered: set[int] = set()  # in FOKE
        self.resting: set[int] = set()  # questions that are not due again yet
        self.states: dict[int, State] = {}
        self.basis: list[int] = []  # of those states, as in `Traced`
        self.masteries: dict[int, Mastery] = {}
        self.topics: dict[int, Topic] = {}  # as last planned, unless they have moved since
        self._hashes: list[int] = []
        self._add(rows_by(member), member)

    def digest(self, count: int) -> int:
        """Of the first rows. Evidence is never edited, so its ids and tags stand for all of it."""
        return sum(self._hashes[:count]) % 2**53

    def hold(self, states: dict[int, State], basis: list[int]) -> None:
        now = timezone.now()
        for concept in self.states.keys() - states.keys():
            del self.masteries[concept]
            self.topics.pop(concept, None)
        for concept, state in states.items():
            if state is not self.states.get(concept):
                self.masteries[concept] = state.at(now)
                self.topics.pop(concept, None)
        self.states, self.basis = states, basis

    def catch_up(self, member: Member) -> bool:
        """Adds their later answers. False if anything else has changed."""
        ids = [row.id for row in self.rows]
        new = rows_since(member, max(ids, default=0))
        if new and self.rows and new[0].at <= self.rows[-1].at:
            return False
        ids += [row.id for row in new]
        if (_totals.first(member.id) or (0, 0)) != (len(ids), sum(ids)):
            return False
        self._add(new, member)
        return True

    def _add(self, rows: list[Row], member: Member) -> None:
        now, tags = local_now(member), self.tags
        self.rows += rows
        # Numbers hash alike in every process. Were that to change, mastery would only be replayed.
        self._hashes += [hash((r.id, r.is_activity, tags.get(r.question, ()))) for r in rows]
        self.answered |= answered_among(rows)
        by_question, by_concept = tries_in(rows, tags)
        for concept, tries in by_concept.items():
            self.by_concept[concept] = [*self.by_concept.get(concept, ()), *tries]
            self.topics.pop(concept, None)
        for question, tries in by_question.items():
            (own := self.by_question.setdefault(question, [])).extend(tries)
            (self.resting.discard if is_askable(own, now) else self.resting.add)(question)


def recall(member: Member) -> Record:
    """Only one job at a time may hold a member's record, and it must `remember` it afterwards."""
    with _lock:
        record = _remembered.pop(member.id, None)
    if record and record.setting == _setting(member):
        is_recent = timedelta(0) <= timezone.now() - record.read_at < REMEMBERED_FOR
        if is_recent and record.catch_up(member):
            return record
    return Record(member)


def remember(member: Member, record: Record) -> None:
    # Work for a whole class must not push out those who are practising.
    if record.rows and timezone.now() - record.rows[-1].at < REMEMBERED_FOR:
        with _lock, suppress(ValueError):  # too large
            _remembered[member.id] = record


def _setting(member: Member) -> Hashable:
    return edition_of(member.course), local_now(member).date(), member.language


@Prepared
def _totals(member_id: int) -> "QuerySet[Evidence, tuple[int, int]]":
    rows = known_to(member_id).values("member")
    return rows.annotate(rows=Count("id"), ids=Sum("id")).values_list("rows", "ids")

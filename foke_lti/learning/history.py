"""Evidence as the engine takes it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Least

from foke_core.tracing.mastery import ACTIVITY_WEIGHT, HINT_WEIGHT, Observation
from foke_lti.courses.models import Member, Tag
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import whole_activities
from foke_lti.prepared import Prepared


class Row(NamedTuple):
    id: int
    member: int
    question: int
    score: float
    at: datetime
    guess: float
    hints: int
    share: float
    is_activity: bool
    # Left out for a whole class, whose rows are many.
    key: str = ""
    source: str = ""
    activity: str = ""
    origin: int | None = None

    @property
    def weight(self) -> float:
        """For the predictor of the next unaided answer."""
        return self.share * HINT_WEIGHT**self.hints


_FACTS = Row._fields[: Row._fields.index("is_activity")]


def in_order(evidence: QuerySet[Evidence]) -> QuerySet[Evidence]:
    """With `at`, oldest first. A wrong time zone can date a result after it was recorded."""
    return evidence.annotate(at=Least("answered_at", "recorded_at")).order_by("at", "key")


def rows_of(evidence: QuerySet[Evidence]) -> list[Row]:
    rows = in_order(evidence).values_list(*_FACTS, "question__is_activity")
    return [Row(*row) for row in rows.iterator()]


def rows_by(member: Member, questions: Collection[int] | None = None) -> list[Row]:
    """What their mastery rests on, or the part of it that is about those questions."""
    return _own(member, _all_by(member.id) if questions is None else _some_by(member.id, questions))


def rows_since(member: Member, last_id: int) -> list[Row]:
    return _own(member, _later_by(member.id, last_id))


def known_to(member_id: int) -> QuerySet[Evidence]:
    return Evidence.objects.filter(member=member_id, superseded=False, hidden=False)


def _own(member: Member, found: list[tuple[Any, ...]]) -> list[Row]:
    whole, size = whole_activities(member.course), len(_FACTS)
    return [Row._make((*row[:size], row[2] in whole, *row[size:])) for row in found]


def _facts(member_id: int) -> "QuerySet[Evidence, Any]":
    return in_order(known_to(member_id)).values_list(*_FACTS, *Row._field_defaults)


_all_by = Prepared(_facts)
_some_by = Prepared(lambda member_id, ids: _facts(member_id).filter(question__in=ids))
_later_by = Prepared(lambda member_id, last_id: _facts(member_id).filter(id__gt=last_id))


def concepts_by_question(tags: QuerySet[Tag]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for question, concept in tags.values_list("question", "concept"):
        found[question].append(concept)
    return dict(found)


def by_member(rows: Iterable[Row]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.member].append(row)
    return dict(found)


def first_tries(rows: Iterable[Row]) -> list[Row]:
    """Each member's first answer to each question, unless it came after a hint."""
    firsts: dict[tuple[int, int], Row] = {}
    for row in rows:
        firsts.setdefault((row.member, row.question), row)
    return [row for row in firsts.values() if not (row.hints or row.is_activity)]


def observations(
    rows: Iterable[Row], concepts: Mapping[int, Sequence[int]], eases: Mapping[int, float]
) -> list[Observation]:
    def observation(row: Row, own: Sequence[int]) -> Observation:
        weight = ACTIVITY_WEIGHT * row.share / max(1, len(own)) if row.is_activity else 1
        ease = eases.get(row.question, 0.5)
        return Observation(row.question, row.score, row.at, row.guess, row.hints, ease, weight, own)

    return [observation(row, concepts.get(row.question, ())) for row in rows]

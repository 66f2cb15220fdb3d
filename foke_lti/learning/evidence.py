"""The one way that results from outside practice enter the evidence log."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Literal

from django.db import transaction

from foke_lti.courses.models import Question
from foke_lti.learning.models import Evidence
from foke_lti.learning.tracing import trace_member
from foke_lti.learning.twins import Rivals, supersede_twins

BATCH = 2000
_FACTS = ("question", "score", "answered_at", "given", "hidden", "share")

Outcome = Literal["added", "revised", "withdrawn", "unchanged"]


@dataclass(frozen=True, slots=True)
class Result:
    member_id: int
    question: Question
    key: str  # names this result among the member's; a later one with the same key supersedes it
    score: float | None  # 0 to 1; None withdraws an earlier score
    answered_at: datetime
    activity: str = ""
    given: str = ""
    hidden: bool = False
    origin_id: int | None = None
    share: float = 1  # of its activity's points, for a rubric criterion


@transaction.atomic
def record(source: Evidence.Source, results: Iterable[Result]) -> Counter[Outcome]:
    """Add what is new or changed, and have those students traced again.

    It is quickest when each member's results are together.
    """
    outcomes: Counter[Outcome] = Counter()
    members: set[int] = set()
    remaining = iter(results)
    while batch := {(r.member_id, r.key): r for r in islice(remaining, BATCH)}:
        current = Evidence.objects.filter(
            member__in={member for member, _ in batch},
            key__in={key for _, key in batch},
            superseded=False,
        ).values_list("id", "member", "key", *_FACTS)
        stored = {(member, key): (id, tuple(facts)) for id, member, key, *facts in current}
        rivals = Rivals(source, {member for member, _ in batch})
        superseded, rows = [], []
        for identity, result in batch.items():
            old_id, old_facts = stored.get(identity, (None, None))
            if old_facts == _facts(result) or (
                not old_id
                and rivals.has(
                    result.member_id, result.question.id, result.answered_at, result.activity
                )
            ):
                outcomes["unchanged"] += 1
                continue
            members.add(result.member_id)
            if old_id:
                superseded.append(old_id)
            if result.score is None:
                outcomes["withdrawn"] += 1
            else:
                outcomes["revised" if old_id else "added"] += 1
                rows.append(_row(source, result, result.score))
        Evidence.objects.filter(id__in=superseded).update(superseded=True)
        Evidence.objects.bulk_create(rows)
    supersede_twins(source, members)
    trace_member.owe(*members)
    return outcomes


def _facts(result: Result) -> tuple[object, ...] | None:
    if result.score is None:
        return None
    return (
        result.question.id,
        result.score,
        result.answered_at,
        result.given,
        result.hidden,
        result.share,
    )


def _row(source: Evidence.Source, result: Result, score: float) -> Evidence:
    return Evidence(
        member_id=result.member_id,
        question_id=result.question.id,
        version_id=result.question.version_id,
        source=source,
        key=result.key,
        activity=result.activity,
        score=score,
        given=result.given,
        answered_at=result.answered_at,
        hidden=result.hidden,
        origin_id=result.origin_id,
        share=result.share,
    )

"""The job that turns a member's evidence into mastery, next steps and completion."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from foke_core.tracing import mastery
from foke_lti.courses.editions import hold_still
from foke_lti.courses.models import Course, Member
from foke_lti.jobs.owed import job
from foke_lti.learning.history import Row, observations, rows_by
from foke_lti.learning.models import Mastery, Traced
from foke_lti.learning.outline import tags_of
from foke_lti.learning.planning import replan
from foke_lti.learning.serving import Serving, serving
from foke_lti.prepared import Prepared, upsert

States = dict[int, mastery.State]

_STATE = [*mastery.Memory._fields, "previous", "answers", "recent"]


@job("fast")
def trace_member(member_id: int) -> None:
    if member := _member.first(member_id):
        hold_still(member.course)
        rows = rows_by(member)
        states, now = update_mastery(member, rows), timezone.now()
        with translation.override(member.language):
            replan(member, rows, {concept: state.at(now) for concept, state in states.items()})


def trace_course(course: Course, **_signal: object) -> None:
    started = Member.objects.filter(course=course, path__isnull=False)
    trace_member.owe(*started.values_list("id", flat=True))


def update_mastery(member: Member, rows: list[Row] | None = None) -> States:
    """Adds new answers to the stored states, or replays all if anything under those has changed."""
    rows = rows_by(member) if rows is None else rows
    model, tags = serving(member.course_id), tags_of(member.course)
    through, before = _traced.first(member.id) or (0, [])
    stored = {concept: Mastery.state_of(*state) for concept, *state in _states(member.id)}
    if (basis := _basis(rows, tags, model)) == before:
        return stored
    new = [row for row in rows if row.id > through]
    # If a new row is dated before an old one, these are not the rows that were traced.
    old = rows[: len(rows) - len(new)]
    if new and _basis(old, tags, model) == before:
        since = new[0].at - mastery.REPEAT_WINDOW
        earlier = observations((row for row in old if row.at >= since), tags, model.eases)
        states = stored | mastery.advance(stored, observations(new, tags, model.eases), earlier)
    else:
        states = mastery.advance({}, observations(rows, tags, model.eases))
    through = max((row.id for row in rows), default=0)
    _save(Traced(member=member, through=through, basis=basis), stored, states)
    return states


def _basis(rows: Sequence[Row], tags: dict[int, tuple[int, ...]], model: Serving) -> list[int]:
    """Evidence is replaced and never edited, so its ids and tags stand for all of it."""
    facts = tuple((row.id, row.is_activity, tags.get(row.question, ())) for row in rows)
    # Numbers hash alike in every process. Were that to change, mastery would only be replayed.
    return [model.id, len(rows), hash(facts)]


@transaction.atomic
def _save(traced: Traced, stored: States, states: States) -> None:
    member, unique = traced.member, ["member", "concept"]
    if gone := stored.keys() - states.keys():
        member.masteries.filter(concept__in=gone).delete()
    moved = [
        Mastery.holding(member, id, state)
        for id, state in states.items()
        if state is not stored.get(id) and state != stored.get(id)
    ]
    upsert(moved, unique=unique, update=_STATE)
    upsert([traced], unique=["member"], update=["through", "basis"])


@Prepared
def _member(member_id: int) -> QuerySet[Member]:
    return Member.objects.select_related("course").filter(id=member_id)


@Prepared
def _traced(member_id: int) -> "QuerySet[Traced, tuple[int, list[int]]]":
    return Traced.objects.filter(member=member_id).values_list("through", "basis")


@Prepared
def _states(member_id: int) -> "QuerySet[Mastery, Any]":
    return Mastery.objects.filter(member=member_id).values_list("concept", *_STATE)

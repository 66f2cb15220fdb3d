"""The job that turns a member's evidence into mastery, next steps and completion."""

from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import translation

from foke_core.tracing import mastery
from foke_lti.courses.editions import hold_still, stamp_of
from foke_lti.courses.models import Course, Member
from foke_lti.jobs.owed import job
from foke_lti.learning.history import observations
from foke_lti.learning.models import Mastery, Traced
from foke_lti.learning.planning import replan
from foke_lti.learning.record import Record, recall, remember
from foke_lti.learning.serving import serving
from foke_lti.prepared import Prepared, upsert

States = dict[int, mastery.State]

_STATE = [*mastery.Memory._fields, "previous", "answers", "recent"]


@job("fast")
def trace_member(member_id: int) -> None:
    if member := _member.first(member_id):
        hold_still(member.course, vars(member)["edition"])
        with translation.override(member.language):
            update_mastery(member, record := recall(member))
            replan(member, record)
        remember(member, record)


def trace_course(course: Course, **_signal: object) -> None:
    trace_class.owe(course.id)


@job("fast")
def trace_class(course_id: int) -> None:
    """A job, so that a teacher's edit does not wait for a row for each student."""
    started = Member.objects.filter(course=course_id, path__isnull=False)
    trace_member.owe(*started.values_list("id", flat=True))


def update_mastery(member: Member, record: Record | None = None) -> States:
    """Adds new answers to the stored states, or replays all if anything under those has changed."""
    record, model = record or Record(member), serving(member.course_id)
    rows, tags = record.rows, record.tags
    through, before = _traced.first(member.id) or (0, None)
    stored = record.states
    if record.basis != before:
        stored = {concept: Mastery.state_of(*state) for concept, *state in _states(member.id)}
    new = [row for row in rows if row.id > through]
    # If a new row is dated before an old one, the first rows are not those that were traced.
    traced, basis = ([model.id, n, record.digest(n)] for n in (len(rows) - len(new), len(rows)))
    if basis == before:
        states = stored
    elif new and traced == before:
        since, old = new[0].at - mastery.REPEAT_WINDOW, rows[: -len(new)]
        again = {row.question for row in new}
        repeated = (row for row in old if row.question in again and row.at >= since)
        earlier = observations(repeated, tags, model.eases)
        states = stored | mastery.advance(stored, observations(new, tags, model.eases), earlier)
    else:
        states = mastery.advance({}, observations(rows, tags, model.eases))
    if basis != before:
        through = max((row.id for row in rows), default=0)
        _save(Traced(member=member, through=through, basis=basis), stored, states)
    record.hold(states, basis)
    return states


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
    members = Member.objects.select_related("course").filter(id=member_id)
    return members.annotate(edition=Subquery(stamp_of(OuterRef("course"))))


@Prepared
def _traced(member_id: int) -> "QuerySet[Traced, tuple[int, list[int]]]":
    return Traced.objects.filter(member=member_id).values_list("through", "basis")


@Prepared
def _states(member_id: int) -> "QuerySet[Mastery, Any]":
    return Mastery.objects.filter(member=member_id).values_list("concept", *_STATE)

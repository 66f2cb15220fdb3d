"""The job that turns a member's evidence into mastery, next steps and completion."""

from django.db import transaction
from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from foke_core.tracing import mastery
from foke_lti.courses.models import Course, Member, Tag
from foke_lti.jobs.owed import job
from foke_lti.learning.history import Row, concepts_by_question, observations, rows_of
from foke_lti.learning.models import Mastery, Traced
from foke_lti.learning.outline import known_evidence
from foke_lti.learning.planning import replan
from foke_lti.learning.serving import Serving, serving

_STATE = [*mastery.Memory._fields, "previous", "answers", "recent"]


@job("fast")
def trace_member(member_id: int) -> None:
    if member := Member.objects.select_related("course").filter(id=member_id).first():
        states, now = update_mastery(member), timezone.now()
        replan(member, {concept: state.at(now) for concept, state in states.items()})


def trace_course(course: Course, **_signal: object) -> None:
    started = Member.objects.filter(course=course, path__isnull=False)
    trace_member.owe(*started.values_list("id", flat=True))


def update_mastery(member: Member) -> dict[int, mastery.State]:
    """Adds new answers to the stored states, or replays all if anything under those has changed."""
    model, known = serving(member.course_id), known_evidence(member)
    traced = Traced.objects.filter(member=member).first() or Traced(member=member)
    stored = {row.concept_id: row.state for row in member.masteries.all()}
    # The basis is read before the rows, so what changes meanwhile is replayed next time.
    through = known.aggregate(last=Max("id", default=0))["last"]
    basis, known = _basis(member, through, model), known.filter(id__lte=through)
    if basis == traced.basis:
        return stored
    added = None
    if traced.basis == _basis(member, traced.through, model):
        added = _added(member, traced.through, through)
    if added:
        earlier, new = (_observed(rows, model) for rows in added)
        states = stored | mastery.advance(stored, new, earlier)
    else:
        states = mastery.advance({}, _observed(rows_of(known), model))
    traced.through, traced.basis = through, basis
    _save(traced, stored, states)
    return states


def _basis(member: Member, through: int, model: Serving) -> list[int]:
    """Evidence and tags are replaced and never edited, and ids only grow: any change shows here."""
    sums = (
        known_evidence(member)
        .filter(id__lte=through)
        .aggregate(
            rows=Count("id"),
            evidence=Sum("id", default=0),
            activities=Sum("id", filter=Q(question__is_activity=True), default=0),
            tagged=Count("question__tags"),
            tags=Sum("question__tags__id", default=0),
        )
    )
    return [model.id, *map(int, sums.values())]


def _added(member: Member, after: int, through: int) -> tuple[list[Row], list[Row]] | None:
    """The new rows, after the day's worth that they may repeat. None if one of them is late."""
    known = known_evidence(member).filter(id__lte=through)
    if not (new := rows_of(known.filter(id__gt=after))):
        return None
    recent = rows_of(known.filter(answered_at__gte=new[0].at - mastery.REPEAT_WINDOW))
    return (recent[: -len(new)], new) if recent[-len(new) :] == new else None


def _observed(rows: list[Row], model: Serving) -> list[mastery.Observation]:
    tags = Tag.objects.filter(question__in={row.question for row in rows})
    return observations(rows, concepts_by_question(tags), model.eases)


@transaction.atomic
def _save(
    traced: Traced, stored: dict[int, mastery.State], states: dict[int, mastery.State]
) -> None:
    member = traced.member
    if gone := stored.keys() - states.keys():
        member.masteries.filter(concept__in=gone).delete()
    Mastery.objects.bulk_create(
        [Mastery.holding(member, id, s) for id, s in states.items() if stored.get(id) != s],
        update_conflicts=True,
        unique_fields=["member", "concept"],
        update_fields=_STATE,
    )
    traced.save()

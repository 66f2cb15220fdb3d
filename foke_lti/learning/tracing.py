"""The job that turns a member's evidence into mastery, next steps and completion."""

from collections import defaultdict

from django.db import transaction

from foke_core.tracing import mastery
from foke_lti.courses.models import Course, Member
from foke_lti.jobs.owed import job
from foke_lti.learning.models import Mastery
from foke_lti.learning.outline import known_evidence
from foke_lti.learning.planning import replan


@job("fast")
def trace_member(member_id: int) -> None:
    if not (member := Member.objects.select_related("course").filter(id=member_id).first()):
        return
    observations = defaultdict(list)
    for concept, question, score, at, guess in known_evidence(member).values_list(
        "question__tags__concept", "question", "score", "answered_at", "guess"
    ):
        if concept is not None:
            observations[concept].append(mastery.Observation(question, score, at, guess))
    states = {concept: mastery.trace(answers) for concept, answers in observations.items()}
    with transaction.atomic():
        _save_mastery(member, states)
    replan(member, states)


def trace_course(course: Course, **_signal: object) -> None:
    started = Member.objects.filter(course=course, path__isnull=False)
    trace_member.owe(*started.values_list("id", flat=True))


def _save_mastery(member: Member, states: dict[int, mastery.Mastery]) -> None:
    stored = {
        row.concept_id: (row.value, row.before, row.answers) for row in member.masteries.all()
    }
    if gone := stored.keys() - states.keys():
        member.masteries.filter(concept__in=gone).delete()
    Mastery.objects.bulk_create(
        [
            Mastery(member=member, concept_id=id, value=s.value, before=s.before, answers=s.answers)
            for id, s in states.items()
            if stored.get(id) != (s.value, s.before, s.answers)
        ],
        update_conflicts=True,
        unique_fields=["member", "concept"],
        update_fields=["value", "before", "answers"],
    )

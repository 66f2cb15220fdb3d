"""Hints beside a wrong practice answer."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import override

from foke_core.content.variants import variant
from foke_lti.courses.search import index_of
from foke_lti.jobs.owed import job
from foke_lti.learning import retries
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import visible_concepts
from foke_lti.prepared import Prepared
from foke_lti.tutor.graded import open_work
from foke_lti.tutor.models import Hints, Tutor
from foke_lti.tutor.tutors import first_tutor, lessons_of, places_of


def hints_of(evidence: Evidence) -> Hints | None:
    return _hints.first(retries.tries(evidence)[0].id)


@Prepared
def _hints(evidence_id: int) -> QuerySet[Hints]:
    return Hints.objects.filter(evidence=evidence_id)


@transaction.atomic
def take_hint(evidence: Evidence) -> None:
    row, _ = Hints.objects.select_for_update().get_or_create(evidence=retries.tries(evidence)[0])
    if row.steps is None:
        make_hints.owe(row.id)
    elif row.asked < len(row.steps):
        Hints.objects.filter(id=row.id).update(asked=F("asked") + 1)
        retries.note_hints(evidence, row.asked + 1)


@job("fast")
def make_hints(hints_id: int) -> None:
    from foke_core.tutoring.hints import hints_for

    waiting = Hints.objects.filter(id=hints_id, steps__isnull=True)
    if not (row := waiting.select_related("evidence__member__course").first()):
        return
    evidence, member = row.evidence, row.evidence.member
    assert evidence.attempt
    tutor = first_tutor(member.course)
    tagged = visible_concepts(member.course).filter(tags__question=evidence.question_id)
    concepts = list(tagged.order_by("tags__id"))
    with override(member.language):
        steps = hints_for(
            variant(evidence.version.question_content, evidence.attempt["seed"]),
            evidence.given,
            index_of(member.course, lessons_of(tutor)),
            concepts[0].name if concepts else "",
            {place for one in concepts for place in places_of(one)},
            open_work(member),
        )[: 1 if tutor.help == Tutor.Help.POINT else None]
    with transaction.atomic():
        waiting.update(steps=[step.model_dump() for step in steps], asked=min(1, len(steps)))
        retries.note_hints(evidence, min(1, len(steps)))

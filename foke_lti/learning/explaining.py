"""What lies behind one student's mastery of one concept. Student and teacher see the same."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from foke_core.tracing.mastery import shares
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Member
from foke_lti.jobs.owed import job
from foke_lti.learning.history import observations, rows_by
from foke_lti.learning.models import Evidence, Mastery, Outlook, Traced
from foke_lti.learning.outline import known_evidence, tags_of
from foke_lti.learning.predictions import chances, weighed_most
from foke_lti.learning.serving import serving

CANDIDATES = 25
FRESH_FOR = timedelta(hours=12)
LEAST_EFFECT = 0.005


@dataclass(frozen=True)
class Weighed:
    evidence: Evidence
    weight: float  # a share of mastery, or an effect on a chance


def answer_shares(member: Member, concept_id: int) -> list[tuple[int, float]]:
    """The id of each piece of evidence, newest first, and how much of the mastery rests on it."""
    tags = tags_of(member.course)
    rows = [row for row in rows_by(member) if concept_id in tags.get(row.question, ())]
    found = shares(observations(rows, tags, serving(member.course_id).eases), timezone.now())
    return [(row.id, share) for row, share in zip(rows, found, strict=True)][::-1]


def with_evidence(member: Member, weights: list[tuple[int, float]]) -> list[Weighed]:
    known = known_evidence(member).select_related("question", "version")
    rows = known.in_bulk([id for id, _ in weights])
    return [Weighed(rows[id], weight) for id, weight in weights if id in rows]


def current_outlook(mastery: Mastery) -> Outlook | None:
    """None while a worker is making it."""
    pending = make_outlook.owed(mastery.id).exists()
    fresh = Outlook.objects.filter(mastery=mastery, made_at__gt=timezone.now() - FRESH_FOR).first()
    if fresh and fresh.basis == _basis(mastery.member):
        return fresh
    if not pending:
        make_outlook.owe(mastery.id)
    return None


@job("fast")
def make_outlook(mastery_id: int) -> None:
    if not (mastery := Mastery.objects.filter(id=mastery_id).first()):
        return
    member = mastery.member
    outlook = {"basis": _basis(member), "made_at": timezone.now(), "chance": None, "influences": []}
    questions = open_to_practise(member.course).filter(tags__concept=mastery.concept_id)
    if found := chances(member, questions.order_by("id").values_list("id", flat=True)[:CANDIDATES]):
        middling = sorted(found, key=found.__getitem__)[len(found) // 2]
        influences = [one for one in weighed_most(member, middling) if abs(one[1]) >= LEAST_EFFECT]
        outlook |= {"chance": found[middling], "influences": influences}
    Outlook.objects.update_or_create(mastery=mastery, defaults=outlook)


def _basis(member: Member) -> list[int]:
    return Traced.objects.filter(member=member).values_list("basis", flat=True).first() or []

"""Choosing a question for a student, and marking their answer."""

import random
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from django.core import signing
from django.db import transaction
from django.utils import timezone

from foke_core.assessment.marking import mark
from foke_core.content.question import Question as Content
from foke_core.content.question import Response
from foke_core.planning import check
from foke_core.planning.completion import QUESTIONS_A_CONCEPT
from foke_core.tracing.mastery import PASS
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Member, QuestionVersion
from foke_lti.learning.completion import answered_in_foke, check_length
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import known_evidence, open_questions_by_concept
from foke_lti.learning.tracing import trace_member


@dataclass(frozen=True)
class Asking:
    """One showing of a question. It travels signed in the form, so nothing is stored until the
    answer comes, and an answer that is sent twice counts once."""

    member: Member
    version: QuestionVersion
    seed: int  # fixes the order of choices and the values in a calculated question

    @property
    def content(self) -> Content:
        return self.version.question_content

    @property
    def token(self) -> str:
        return signing.dumps([self.version.id, self.seed], salt=f"foke.asking.{self.member.id}")

    @classmethod
    def from_token(cls, member: Member, token: str) -> "Asking | None":
        """None if the token is not this member's, or its question is no longer open."""
        try:
            version_id, seed = signing.loads(token, salt=f"foke.asking.{member.id}")
        except signing.BadSignature:
            return None
        versions = QuestionVersion.objects.filter(question__in=open_to_practise(member.course))
        version = versions.filter(id=version_id).first()
        return cls(member, version, seed) if version else None


def ask_on(member: Member, concept_ids: Collection[int]) -> Asking | None:
    """A new question if there is one, else one that was missed, else the one seen longest ago."""
    candidates = open_to_practise(member.course).filter(tags__concept__in=concept_ids)
    if not (ids := list(candidates.values_list("id", flat=True))):
        return None
    history = known_evidence(member).filter(question__in=candidates)
    latest = {
        q: (score > PASS, at)
        for q, score, at in history.values_list("question", "score", "answered_at")
    }
    if fresh := [id for id in ids if id not in latest]:
        chosen = random.choice(fresh)
    else:
        just_asked = max(ids, key=lambda id: latest[id][1])
        chosen = min(ids, key=lambda id: (id == just_asked, latest[id]))
    version = candidates.filter(id=chosen).select_related("version")[0].version
    assert version
    return Asking(member, version, secrets.randbits(48))


def ask_in_set(member: Member, concept_ids: Collection[int]) -> Asking | None:
    """A question that brings set practice nearer to done, or any of its questions once it is."""
    answered = answered_in_foke(member)
    for concept, questions in open_questions_by_concept(member.course).items():
        wanted = min(QUESTIONS_A_CONCEPT, len(questions))
        if concept in concept_ids and len(questions & answered) < wanted:
            return ask_on(member, [concept])
    return ask_on(member, concept_ids)


def ask_in_check(member: Member) -> tuple[Asking | None, int, int]:
    """The opening check's next question, its number, and how many there are."""
    questions = open_questions_by_concept(member.course)
    answers = dict(member.evidence.filter(source=Evidence.Source.CHECK).values_list("id", "score"))
    asked = member.evidence.filter(id__in=answers).values_list("question__tags__concept", "score")
    outcomes = {concept: score > PASS for concept, score in asked}
    length = check_length(questions)
    if len(answers) >= length:
        return None, length, length
    concept = check.next_concept(list(questions), outcomes)
    # A question with several tags can use up the concepts early.
    return (
        ask_on(member, list(questions) if concept is None else [concept]),
        len(answers) + 1,
        length,
    )


@transaction.atomic
def answer(asking: Asking, response: Response, source: Evidence.Source) -> Evidence:
    """Mark and record an answer. Raises `Unanswered` for one that is blank or unreadable."""
    marked = mark(asking.content, response, asking.seed)
    evidence, _ = asking.member.evidence.get_or_create(
        key=f"asked:{asking.version.id}:{asking.seed}",
        superseded=False,
        defaults={
            "question_id": asking.version.question_id,
            "version": asking.version,
            "source": source,
            "activity": "Opening check" if source == Evidence.Source.CHECK else "Practice",
            "score": marked.score,
            "guess": _guess(asking.content),
            "given": marked.given,
            "attempt": {"response": response, "seed": asking.seed},
            "answered_at": timezone.now(),
        },
    )
    trace_member.owe(asking.member.id)
    return evidence


def _guess(content: Content) -> float:
    if len(content.parts) == 1 and content.parts[0].kind in ("one", "dropdown"):
        return 1 / max(2, len(content.parts[0].answers))
    return 0

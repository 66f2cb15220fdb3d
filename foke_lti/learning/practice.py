"""Choosing a question for a student, and marking their answer."""

import random
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.core import signing
from django.db import transaction
from django.utils import timezone

from foke_core.assessment.marking import mark
from foke_core.content.question import Question as Content
from foke_core.content.question import Response
from foke_core.planning.completion import left_to_do
from foke_core.planning.practice import choose_question, guess_on
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Member, QuestionVersion
from foke_lti.learning import retries
from foke_lti.learning.completion import answered_in_foke
from foke_lti.learning.models import Evidence, Path
from foke_lti.learning.outline import open_questions_by_concept
from foke_lti.learning.tracing import trace_member
from foke_lti.learning.tries import Tries, tries_of


@dataclass(frozen=True)
class Asking:
    """One showing of a question. It travels signed in the form, so nothing is stored until the
    answer comes, and an answer that is sent twice counts once."""

    member: Member
    version: QuestionVersion
    seed: int  # fixes the order of choices and the values in a calculated question
    hints: int = 0  # shown before the answer

    @property
    def content(self) -> Content:
        return self.version.question_content

    @property
    def token(self) -> str:
        facts = [self.version.id, self.seed, self.hints]
        return signing.dumps(facts, salt=f"foke.asking.{self.member.id}")

    @classmethod
    def of(cls, member: Member, question_id: int) -> "Asking":
        version = member.course.questions.select_related("version").get(id=question_id).version
        assert version
        return cls(member, version, secrets.randbits(48))

    @classmethod
    def from_token(cls, member: Member, token: str) -> "Asking | None":
        """None if the token is not this member's, or its question is no longer open."""
        try:
            version_id, seed, hints = signing.loads(token, salt=f"foke.asking.{member.id}")
        except signing.BadSignature:
            return None
        versions = QuestionVersion.objects.filter(question__in=open_to_practise(member.course))
        version = versions.filter(id=version_id).first()
        return cls(member, version, seed, hints) if version else None


def unanswered(member: Member, token: str) -> Asking | None:
    """An earlier showing, for which the browser has kept an answer that was never sent."""
    if asking := Asking.from_token(member, token):
        key = retries.key_of(asking.version.id, asking.seed)
        return None if member.evidence.filter(key=key).exists() else asking
    return None


def history_on(member: Member, concept_ids: Collection[int]) -> Tries:
    """The member's tries at each open question on the concepts."""
    candidates = open_to_practise(member.course).filter(tags__concept__in=concept_ids)
    ids = set(candidates.values_list("id", flat=True))
    tries, _ = tries_of(member, ids)
    return {id: tries.get(id, []) for id in sorted(ids)}


def ask_among(member: Member, history: Tries, skipped: Collection[int] = ()) -> Asking | None:
    """By the chances that a worker last stored. Without them, new questions come at random."""
    if not history:
        return None
    stored = Path.objects.filter(member=member).values_list("chances", flat=True).first() or {}
    chances = {int(question): chance for question, chance in stored.items()}
    wanted = {id: tries for id, tries in history.items() if id not in skipped} or history
    return Asking.of(member, choose_question(wanted, chances, timezone.now(), random.Random()))


def next_in_set(
    member: Member, concept_ids: Collection[int], since: datetime | None
) -> tuple[int | None, Tries]:
    """The concept and questions that bring set practice nearer to done, or all once it is."""
    answered = answered_in_foke(member, since)
    for concept, questions in open_questions_by_concept(member.course).items():
        if concept in concept_ids and left_to_do(questions, answered):
            history = history_on(member, [concept])
            return concept, {id: tries for id, tries in history.items() if id not in answered}
    return None, history_on(member, concept_ids)


def answer(
    asking: Asking, response: Response, source: Evidence.Source, earlier: int = 0
) -> Evidence:
    """Mark and record an answer that follows so many `earlier` tries on the same showing.

    Raises `Unanswered` for one that is blank or unreadable.
    """
    marked = mark(asking.content, response, asking.seed)
    attempt = {"response": response, "seed": asking.seed}
    return _record(asking, source, earlier, score=marked.score, given=marked.given, attempt=attempt)


def answer_again(wrong: Evidence, response: Response) -> Evidence:
    assert wrong.attempt
    hints = retries.hints_before_next(wrong)
    asking = Asking(wrong.member, wrong.version, wrong.attempt["seed"], hints)
    return answer(asking, response, Evidence.Source.PRACTICE, retries.tries(wrong).index(wrong) + 1)


def admit_not_knowing(asking: Asking) -> Evidence:
    """In the opening check, that tells more than a guess."""
    return _record(asking, Evidence.Source.CHECK, 0, score=0, given="I do not know this yet")


@transaction.atomic
def _record(asking: Asking, source: Evidence.Source, earlier: int, **outcome: object) -> Evidence:
    activity = "Practice, trying again" if earlier else "Practice"
    evidence, _ = asking.member.evidence.get_or_create(
        key=retries.key_of(asking.version.id, asking.seed, earlier),
        superseded=False,
        defaults={
            "question_id": asking.version.question_id,
            "version": asking.version,
            "source": source,
            "activity": "Opening check" if source == Evidence.Source.CHECK else activity,
            "guess": guess_on(asking.content, ruled_out=earlier),
            "hints": asking.hints,
            "answered_at": timezone.now(),
            **outcome,
        },
    )
    trace_member.owe(asking.member.id)
    return evidence

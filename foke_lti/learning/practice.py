"""Choosing a question for a student, and marking their answer."""

import random
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.core import signing
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext_noop

from foke_core.assessment.marking import mark
from foke_core.content.question import Question as Content
from foke_core.content.question import Response
from foke_core.planning.completion import left_to_do
from foke_core.planning.practice import choose_question, guess_on
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Course, Member, Question, QuestionVersion
from foke_lti.learning import retries
from foke_lti.learning.completion import answered_among
from foke_lti.learning.history import rows_by
from foke_lti.learning.models import Evidence, Path
from foke_lti.learning.outline import open_questions_by_concept
from foke_lti.learning.tracing import trace_member
from foke_lti.learning.tries import Tries, tries_in
from foke_lti.prepared import Prepared, insert

NOT_YET = gettext_noop("I do not know this yet")
MOST_NAMED = 256  # questions in a query; beyond that, all of a student's answers are read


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
        (version,) = _current_version(member.course_id, question_id)
        return cls(member, version, secrets.randbits(48))

    @classmethod
    def from_token(cls, member: Member, token: str) -> "Asking | None":
        """None if the token is not this member's, or its question is no longer open."""
        try:
            version_id, seed, hints = signing.loads(token, salt=f"foke.asking.{member.id}")
        except signing.BadSignature:
            return None
        version = _open_version.first(member.course_id, version_id)
        return cls(member, version, seed, hints) if version else None


@Prepared
def _current_version(course_id: int, question_id: int) -> QuerySet[QuestionVersion]:
    current = Question.objects.filter(course=course_id, id=question_id).values("version")
    return QuestionVersion.objects.filter(id=Subquery(current))


@Prepared
def _open_version(course_id: int, version_id: int) -> QuerySet[QuestionVersion]:
    is_open = open_to_practise(Course(id=course_id)).filter(id=OuterRef("question"))
    return QuestionVersion.objects.filter(Exists(is_open), id=version_id)


@Prepared
def _chances(member_id: int) -> "QuerySet[Path, dict[str, float]]":
    return Path.objects.filter(member=member_id).values_list("chances", flat=True)


def unanswered(member: Member, token: str) -> Asking | None:
    """An earlier showing, for which the browser has kept an answer that was never sent."""
    if asking := Asking.from_token(member, token):
        key = retries.key_of(asking.version.id, asking.seed)
        return None if member.evidence.filter(key=key).exists() else asking
    return None


def history_on(member: Member, concept_ids: Collection[int]) -> Tries:
    """The member's tries at each open question on the concepts."""
    questions = open_questions_by_concept(member.course)
    ids = {id for concept in concept_ids for id in questions.get(concept, ())}
    tries = tries_in(rows_by(member, ids if len(ids) <= MOST_NAMED else None), {})[0]
    return {id: tries.get(id, []) for id in sorted(ids)}


def ask_among(member: Member, history: Tries, skipped: Collection[int] = ()) -> Asking | None:
    """By the chances that a worker last stored. Without them, new questions come at random."""
    if not history:
        return None
    stored = _chances.first(member.id) or {}
    chances = {int(question): chance for question, chance in stored.items()}
    wanted = {id: tries for id, tries in history.items() if id not in skipped} or history
    return Asking.of(member, choose_question(wanted, chances, timezone.now(), random.Random()))


def next_in_set(
    member: Member, concept_ids: Collection[int], since: datetime | None
) -> tuple[int | None, int, Tries]:
    """The concept and questions that bring set practice nearer to done, or all once it is.

    Between them is the number of answers that the whole set still takes.
    """
    answered = answered_among(rows_by(member), since)
    questions = open_questions_by_concept(member.course).items()
    left = {id: left_to_do(own, answered) for id, own in questions if id in concept_ids}
    if concept := next((id for id in left if left[id]), None):
        new = {id: own for id, own in history_on(member, [concept]).items() if id not in answered}
        return concept, sum(left.values()), new
    return None, 0, history_on(member, concept_ids)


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
    return _record(asking, Evidence.Source.CHECK, 0, score=0, given=NOT_YET)


@transaction.atomic
def _record(asking: Asking, source: Evidence.Source, earlier: int, **outcome: object) -> Evidence:
    activity = (
        "Opening check"
        if source == Evidence.Source.CHECK
        else "Practice, trying again"
        if earlier
        else "Practice"
    )
    member, key = asking.member, retries.key_of(asking.version.id, asking.seed, earlier)
    evidence = Evidence(
        member=member,
        key=key,
        question_id=asking.version.question_id,
        version=asking.version,
        source=source,
        activity=activity,
        guess=guess_on(asking.content, ruled_out=earlier),
        hints=asking.hints,
        answered_at=timezone.now(),
        **outcome,
    )
    if not insert(evidence):
        (evidence,) = retries.under_keys(member.id, [key])
    trace_member.owe(member.id)
    return evidence

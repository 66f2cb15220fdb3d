"""A student's answers as paths and practice count them."""

from collections import defaultdict
from collections.abc import Collection

from foke_core.planning.values import Try
from foke_core.tracing.mastery import PASS
from foke_lti.courses.models import Member
from foke_lti.learning.history import in_order
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import known_evidence
from foke_lti.learning.retries import is_retry

Tries = dict[int, list[Try]]


def tries_of(member: Member, questions: Collection[int] | None = None) -> tuple[Tries, Tries]:
    """By question and by concept, oldest first."""
    evidence = known_evidence(member)
    if questions is not None:
        evidence = evidence.filter(question__in=questions)
    by_question: dict[int, dict[str, Try]] = defaultdict(dict)
    by_concept = defaultdict(list)
    for key, question, concept, score, at, source, activity, whole in in_order(
        evidence
    ).values_list(
        *("key", "question", "question__tags__concept", "score", "at"),
        *("source", "activity", "question__is_activity"),
    ):
        if not is_retry(key):
            where = "" if source == Evidence.Source.PRACTICE else activity
            by_question[question][key] = Try(
                score > PASS,
                at,
                where,
                whole=whole and bool(where),
                placing=source == Evidence.Source.CHECK,
                partly=0 < score < 1,
                question=question,
            )
            by_concept[concept].append(by_question[question][key])
    return {id: list(tries.values()) for id, tries in by_question.items()}, dict(by_concept)

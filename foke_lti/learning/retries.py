"""Trying a practice question again after a wrong answer, before its solution is shown."""

from django.db.models import QuerySet

from foke_core.planning.practice import guess_on
from foke_lti.learning.models import Evidence, Help
from foke_lti.prepared import Prepared

MOST_TRIES = 3


def key_of(version_id: int, seed: int, earlier: int = 0) -> str:
    """The evidence key of a try that follows so many others on one showing of a question."""
    return f"asked:{version_id}:{seed}" + (f":{earlier + 1}" if earlier else "")


def is_retry(key: str) -> bool:
    return key.startswith("asked:") and key.count(":") == 3


def tries(evidence: Evidence) -> list[Evidence]:
    """Every try on the showing that this answer belongs to, oldest first."""
    assert evidence.attempt
    keys = [key_of(evidence.version_id, evidence.attempt["seed"], n) for n in range(MOST_TRIES)]
    # Nothing follows a right answer.
    if evidence.key == keys[0] and evidence.score >= 1:
        return [evidence]
    return under_keys(evidence.member_id, keys)


@Prepared
def under_keys(member_id: int, keys: list[str]) -> QuerySet[Evidence]:
    return Evidence.objects.filter(member=member_id, key__in=keys, superseded=False).order_by("key")


@Prepared
def _help(evidence_id: int) -> QuerySet[Help]:
    return Help.objects.filter(evidence=evidence_id)


def may_retry(evidence: Evidence) -> bool:
    if evidence.source != Evidence.Source.PRACTICE or evidence.score >= 1:
        return False
    made = tries(evidence)
    return (
        made[-1] == evidence
        and len(made) < MOST_TRIES
        # The last choice that is left would prove nothing.
        and guess_on(evidence.version.question_content, ruled_out=len(made) - 1) < 0.5
        and not any(each.revealed for each in _help(made[0].id))
    )


def note_hints(evidence: Evidence, count: int) -> None:
    """The student has now been shown so many hints in all on this showing."""
    row, _ = Help.objects.get_or_create(evidence=tries(evidence)[0])
    Help.objects.filter(id=row.id, hints__lt=count).update(hints=count)


def hints_before_next(evidence: Evidence) -> int:
    """Being told that an answer was wrong is help too, so it is at least one."""
    first = tries(evidence)[0]
    shown = sum(each.hints for each in _help(first.id))
    return max(1, evidence.hints, first.hints + shown)


def reveal(evidence: Evidence) -> None:
    Help.objects.update_or_create(evidence=tries(evidence)[0], defaults={"revealed": True})

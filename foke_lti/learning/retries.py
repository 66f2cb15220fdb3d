"""Trying a practice question again after a wrong answer, before its solution is shown."""

from foke_core.content.question import Question as Content
from foke_lti.learning.models import Evidence, Help

MOST_TRIES = 3


def key_of(version_id: int, seed: int, earlier: int = 0) -> str:
    """The evidence key of a try that follows so many others on one showing of a question."""
    return f"asked:{version_id}:{seed}" + (f":{earlier + 1}" if earlier else "")


def tries(evidence: Evidence) -> list[Evidence]:
    """Every try on the showing that this answer belongs to, oldest first."""
    assert evidence.attempt
    keys = [key_of(evidence.version_id, evidence.attempt["seed"], n) for n in range(MOST_TRIES)]
    rows = Evidence.objects.filter(member=evidence.member_id, key__in=keys, superseded=False)
    return list(rows.order_by("key"))


def may_retry(evidence: Evidence) -> bool:
    if evidence.source != Evidence.Source.PRACTICE or evidence.score >= 1:
        return False
    made = tries(evidence)
    return (
        made[-1] == evidence
        and len(made) < _tries_allowed(evidence.version.question_content)
        and not Help.objects.filter(evidence=made[0], revealed=True).exists()
    )


def note_hints(evidence: Evidence, count: int) -> None:
    """The student has now been shown so many hints in all on this showing."""
    row, _ = Help.objects.get_or_create(evidence=tries(evidence)[0])
    Help.objects.filter(id=row.id, hints__lt=count).update(hints=count)


def reveal(evidence: Evidence) -> None:
    Help.objects.update_or_create(evidence=tries(evidence)[0], defaults={"revealed": True})


def _tries_allowed(content: Content) -> int:
    """The last choice that is left proves nothing."""
    if len(content.parts) == 1 and content.parts[0].kind in ("one", "dropdown"):
        return min(MOST_TRIES, len(content.parts[0].answers) - 1)
    return MOST_TRIES

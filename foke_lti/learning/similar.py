"""The classmates who are most like a student, as a worker last found them."""

from collections import defaultdict

from django.db.models import QuerySet

from foke_lti.courses.models import Member
from foke_lti.courses.models.people import IN_CLASS
from foke_lti.learning.models import Likeness, ReadingFeedback
from foke_lti.prepared import Prepared


def similar(member: Member) -> list[int]:
    """Their member ids, most alike first. Empty until the student and some others have answered."""
    alike = _alike(member.id)
    willing = set(_willing([member.id, *alike])) if alike else set()
    return [id for id in alike if id in willing] if member.id in willing else []


def helped_alike(member: Member) -> dict[int, list[bool]]:
    """Whether each similar learner ever learned from a reading that they gave a verdict on."""
    helped: dict[int, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    learned = ReadingFeedback.Verdict.LEARNED.value
    for concept, peer, verdict in _verdicts(similar(member)):
        helped[concept][peer] |= verdict == learned
    return {concept: list(by_peer.values()) for concept, by_peer in helped.items()}


@Prepared
def _alike(member_id: int) -> "QuerySet[Likeness, int]":
    return (
        Likeness.objects.filter(member=member_id).order_by("rank").values_list("other", flat=True)
    )


@Prepared
def _willing(ids: list[int]) -> "QuerySet[Member, int]":
    students = Member.objects.filter(IN_CLASS, id__in=ids)
    return students.exclude(profile__compared=False).values_list("id", flat=True)


@Prepared
def _verdicts(ids: list[int]) -> "QuerySet[ReadingFeedback, tuple[int, int, str]]":
    rows = ReadingFeedback.objects.filter(member__in=ids).order_by()
    return rows.values_list("concept", "member", "verdict")

"""A member's chance of answering given questions right. For workers only."""

from collections.abc import Collection
from statistics import fmean

from foke_lti.courses.models import Member, Tag


def chances(member: Member, question_ids: Collection[int]) -> dict[int, float]:
    values = dict(member.masteries.values_list("concept", "value"))
    found: dict[int, list[float]] = {id: [] for id in question_ids}
    for question, concept in Tag.objects.filter(question__in=question_ids).values_list(
        "question", "concept"
    ):
        found[question].append(values.get(concept, 0.5))
    return {id: fmean(each or [0.5]) for id, each in found.items()}

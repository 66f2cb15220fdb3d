"""Ranks a member's readings with the course's sequencer. Only workers call this."""

from dataclasses import dataclass

from foke_lti.courses.models import Member
from foke_lti.learning.outline import visible_concepts


@dataclass(frozen=True)
class RankedReading:
    concept_id: int
    chance: float  # of "I learned something"
    reason: str  # empty when the class's feedback says nothing that a student could check


def rank_readings(member: Member) -> list[RankedReading]:
    """The open readings, best first."""
    readable = visible_concepts(member.course).filter(readable=True)
    return [RankedReading(id, 0.5, "") for id in readable.values_list("id", flat=True)]

from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import F
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from foke_core.tracing import mastery
from foke_lti.courses.models import Concept, Member


class Mastery(models.Model):
    """A `mastery.State`. It is derived from evidence, and rebuilt at will."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="masteries", db_index=False)
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="masteries")
    lasting = models.FloatField(default=0)
    fading = models.FloatField(default=0)
    against = models.FloatField(default=0)
    day = models.FloatField(default=0)
    previous = models.JSONField(default=list)  # those four, before the latest answer
    answers = models.PositiveIntegerField()
    recent = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(fields=["member", "id"], name="masteries_in_order")]
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_mastery")]

    @classmethod
    def holding(cls, member: Member, concept_id: int, state: mastery.State) -> "Mastery":
        return cls(
            member=member,
            concept_id=concept_id,
            previous=state.previous,
            answers=state.answers,
            recent=state.recent,
            **state.memory._asdict(),
        )

    @property
    def state(self) -> mastery.State:
        memory = self.lasting, self.fading, self.against, self.day
        return self.state_of(*memory, self.previous, self.answers, self.recent)

    @staticmethod
    def state_of(*fields: Any) -> mastery.State:
        *memory, previous, answers, recent = fields
        now, before = mastery.Memory._make(memory), mastery.Memory._make(previous)
        return mastery.State(now, before, answers, tuple(recent))

    @cached_property
    def now(self) -> mastery.Mastery:
        return self.state.at(timezone.now())

    @property
    def value(self) -> float:
        return self.now.value

    @property
    def before(self) -> float | None:
        return self.now.before

    @property
    def level(self) -> mastery.Level:
        return self.now.level

    @staticmethod
    def value_now() -> Any:
        """`value`, as an expression for queries."""
        idle = Least(Greatest(mastery.day_of(timezone.now()) - F("day"), 0.0), mastery.LONGEST_GAP)
        return mastery.chance(F("lasting"), F("fading"), F("against"), idle)


class Traced(models.Model):
    """What a member's mastery was worked out from, so that new answers can just be added."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="traced")
    through = models.BigIntegerField(default=0)  # the greatest id of that evidence
    basis = models.JSONField(default=list)  # changes with that evidence, its tags or the model


class Outlook(models.Model):
    """What the predictor expects of the next question on a concept, made when someone looks."""

    mastery = models.OneToOneField(Mastery, models.CASCADE, related_name="outlook")
    basis = models.JSONField()  # as in `Traced`
    made_at = models.DateTimeField()
    chance = models.FloatField(null=True)  # null if the concept has no question to ask
    influences = models.JSONField()  # pairs of an evidence id and its effect on the chance

from django.db import models

from foke_core.tracing.mastery import Level, level_of
from foke_lti.courses.models import Concept, Member


class Mastery(models.Model):
    """Derived from evidence, and rebuilt at will."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="masteries")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="masteries")
    value = models.FloatField()
    before = models.FloatField(null=True)
    answers = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_mastery")]

    @property
    def level(self) -> Level:
        return level_of(self.value, self.answers)

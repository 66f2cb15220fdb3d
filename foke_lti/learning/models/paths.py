from django.db import models

from foke_lti.courses.models import Concept, Member


class Path(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="path")
    steps = models.JSONField()
    done = models.FloatField()  # the share of the open practice
    planned_at = models.DateTimeField()


class Reading(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="readings")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    read_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_reading")]

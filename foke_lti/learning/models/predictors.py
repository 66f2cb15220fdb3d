"""A course's models of the next answer, and the record of how well they have done."""

from django.db import models

from foke_lti.courses.models import Course
from foke_lti.learning.models.evidence import Evidence


class Predictor(models.Model):
    """One version, never changed. The latest serves; before the first, the priors do."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="predictors")
    version = models.PositiveIntegerField()
    name = models.CharField(max_length=20)
    data = models.BinaryField()  # see `foke_core.tracing.storage`
    eases = models.JSONField()  # by question id, for mastery
    answers = models.PositiveIntegerField()  # that the class had given by then
    fitted_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["course", "version"], name="one_predictor")]


class Forecast(models.Model):
    """The chance that an answer had, by a model that was fitted without it."""

    evidence = models.OneToOneField(Evidence, models.CASCADE, primary_key=True)
    chance = models.FloatField()


class Checkup(models.Model):
    """The latest review of a course's answers."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="checkup")
    checked_at = models.DateTimeField(null=True)
    through = models.BigIntegerField(default=0)  # the greatest id of the evidence then
    contested_at = models.DateTimeField(null=True)
    contested_answers = models.PositiveIntegerField(default=0)
    contest = models.JSONField(default=dict)  # between the serving model and its challengers
    embedding = models.JSONField(default=dict)  # between the embedding and the simple rules
    match = models.JSONField(null=True)  # a `trust.Match`
    doubts = models.JSONField(default=list)  # each a `trust.Doubt`
    judged = models.PositiveIntegerField(default=0)  # questions with enough answers for that

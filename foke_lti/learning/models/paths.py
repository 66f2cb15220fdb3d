from django.db import models

from foke_lti.courses.models import Concept, Member
from foke_lti.learning.models.evidence import Evidence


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


class ReadingFeedback(models.Model):
    """What a student said of a reading. Rows are only added."""

    class Verdict(models.TextChoices):
        EASY = "easy", "Too easy"
        LEARNED = "learned", "I learned something"
        HARD = "hard", "Too hard"

    member = models.ForeignKey(Member, models.CASCADE, related_name="reading_feedback")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict)
    at = models.DateTimeField()

    class Meta:
        ordering = ["at", "id"]


class Help(models.Model):
    """What a student was shown after a wrong answer. It hangs on their first try."""

    evidence = models.OneToOneField(Evidence, models.CASCADE, related_name="help")
    hints = models.PositiveIntegerField(default=0)
    revealed = models.BooleanField(default=False)  # they asked for the answer

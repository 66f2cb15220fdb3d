from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from foke_lti.courses.models import Concept, Course, Member
from foke_lti.courses.models.changes import Watched
from foke_lti.learning.models.evidence import Evidence


class Path(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="path")
    steps = models.JSONField()
    done = models.FloatField()  # the share of the open practice
    planned_at = models.DateTimeField()
    chances = models.JSONField(default=dict)  # on the questions that may come next, by their ids
    foreseen_at = models.DateTimeField(null=True)  # when those were predicted
    placement = models.JSONField(default=dict)  # what the opening check found, and from what


class StepChoice(models.Model):
    """A student chose or dismissed a step."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="step_choices")
    kind = models.CharField(max_length=10)
    subject = models.BigIntegerField()  # as in the step
    chosen = models.BooleanField()
    at = models.DateTimeField()


class Pace(Watched):
    """What a teacher has said of a concept's place on paths. Its parts inherit what they lack."""

    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("on paths", "Open")
        PINNED = "pinned", gettext_lazy("Pinned")
        HELD = "held", gettext_lazy("Held back")

    course = models.ForeignKey(Course, models.CASCADE, related_name="paces")
    concept = models.OneToOneField(Concept, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default="", blank=True)
    opens_on = models.DateField(null=True, blank=True)
    due_on = models.DateField(null=True, blank=True)


class CheckCalibration(models.Model):
    """What the class's answers have taught the opening check. Rebuilt at will."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    fitted = models.JSONField()  # the fields of a `Calibration`, by row ids
    guesses = models.JSONField()  # the chance of luck on each question of the pool
    basis = models.CharField(max_length=64)  # a digest of the concepts, links and open questions
    answers = models.PositiveIntegerField()  # how many the class had given


class Reading(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="readings")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    read_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_reading")]


class ReadingFeedback(models.Model):
    """What a student said of a reading. Rows are only added."""

    class Verdict(models.TextChoices):
        EASY = "easy", gettext_lazy("Too easy")
        LEARNED = "learned", gettext_lazy("I learned something")
        HARD = "hard", gettext_lazy("Too hard")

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

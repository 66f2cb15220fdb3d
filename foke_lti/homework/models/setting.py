"""What a teacher sets."""

from collections.abc import Mapping
from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from foke_core.assessment.phrases import worded
from foke_core.assessment.values import OVERALL, Assignment, Run, Scale
from foke_core.content.richtext import plain_text
from foke_core.content.rubric import Criterion, Rubric
from foke_lti.courses.models import Course, Member, Question
from foke_lti.learning.models import Activity, Link


class Homework(models.Model):
    class Kind(models.TextChoices):
        SHORT_ANSWER = "short-answer", _("Short answer")
        ESSAY = "essay", _("Essay")
        CODE = "code", "Python"

    # Its title, due date, gradebook column and whether students see it are the link's.
    link = models.OneToOneField(Link, models.CASCADE, primary_key=True, related_name="homework")
    # Tagged like any question, so that a released mark is evidence about concepts.
    activity = models.OneToOneField(Question, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.SHORT_ANSWER)
    prompt = models.TextField()  # Markdown
    points = models.FloatField()
    rubric = models.JSONField(default=list)  # an essay's criteria
    starter = models.TextField(default="")  # code that a student's draft begins as
    closes_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(null=True)  # null for any number
    early_feedback = models.BooleanField(default=True)  # before the mark is released

    # Students see none of these, but for the tests that are not hidden.
    reference = models.TextField(default="")  # the model answer or solution
    setup = models.TextField(default="")
    tests = models.JSONField(default=list)
    reference_run = models.JSONField(null=True)

    @cached_property
    def criteria(self) -> list[Criterion]:
        return [Criterion.model_validate(each) for each in self.rubric]

    @cached_property
    def assignment(self) -> Assignment:
        whole = all(level.points % 1 == 0 for each in self.criteria for level in each.levels)
        has_reference = self.kind == self.Kind.SHORT_ANSWER and self.reference
        return Assignment.model_validate(
            {
                "kind": self.kind,
                "prompt": plain_text(self.activity.content.text),
                "step": 1 if self.criteria and whole else 0.5,
                "rubric": self.criteria,
                "references": [self.reference] if has_reference else [],
                "points": self.points,
                "setup": self.setup,
                "tests": self.tests,
            }
        )

    @property
    def scales(self) -> dict[str, Scale]:
        """What a teacher gives marks on."""
        if self.kind == self.Kind.CODE:
            return {OVERALL: Scale(0, self.points, 0.5)}
        return self.assignment.scales

    @property
    def out_of(self) -> dict[str, float]:
        return {name: scale.high for name, scale in self.scales.items()}

    def share_of(self, scores: Mapping[str, float]) -> float:
        return sum(scores.values()) / sum(self.out_of.values())

    @property
    def cannot_run(self) -> str:
        """Why its tests cannot be run, as a worker last found."""
        run = self.reference_run
        return worded(Run.model_validate(run).why) if run and run["state"] == "unavailable" else ""

    @property
    def pulled(self) -> "Source | None":
        return getattr(self, "source", None)


class Scored(models.Model):
    """Marks by criterion, with what they were out of at the time."""

    scores = models.JSONField()
    out_of = models.JSONField()

    class Meta:
        abstract = True

    def scores_for(self, homework: Homework) -> dict[str, float]:
        """On today's scales, for the criteria that it still has."""
        return {
            name: round(self.scores[name] * most / self.out_of[name], 2)
            for name, most in homework.out_of.items()
            if name in self.scores
        }

    def covers(self, homework: Homework) -> bool:
        return homework.out_of.keys() <= self.scores.keys()


class Exemplar(Scored):
    """An answer with the marks that the teacher would give it."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="exemplars")
    text = models.TextField()
    note = models.TextField(default="")
    shown = models.BooleanField(default=False)  # to students
    reading = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]

    @property
    def share(self) -> float:
        return sum(self.scores.values()) / (sum(self.out_of.values()) or 1)


class Extension(models.Model):
    """One student's own terms. Granted after their mark was released, it lets them revise."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    extra_attempts = models.PositiveSmallIntegerField(default=0)
    granted_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["homework", "member"], name="one_extension")]


class Source(models.Model):
    """The LMS's assignment from which a homework's work is pulled. It has no column of FOKE's."""

    homework = models.OneToOneField(Homework, models.CASCADE, primary_key=True)
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="source")
    lms = models.CharField(max_length=20)  # its name
    shown = models.BooleanField(default=True)  # to students, by the LMS
    returns = models.BooleanField(default=False)  # released marks go back to it
    barred = models.TextField(default="")  # why they cannot
    problem = models.TextField(default="")  # at the last fetch
    fetched_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(auto_now_add=True)  # the last new work, mark or request


class CourseRubric(models.Model):
    """An uploaded one, from which an essay's rubric can be copied."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="rubrics")
    name = models.CharField(max_length=255)
    content = models.JSONField()
    digest = models.CharField(max_length=64)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_rubric_name")]

    @cached_property
    def rubric(self) -> Rubric:
        return Rubric.model_validate(self.content)

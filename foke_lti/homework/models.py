from django.db import models

from foke_lti.courses.models import Member, Question
from foke_lti.learning.models import Link


class Homework(models.Model):
    # Its title, due date, gradebook column and whether students see it are the link's.
    link = models.OneToOneField(Link, models.CASCADE, primary_key=True, related_name="homework")
    # Tagged like any question, so that a released mark is evidence about concepts.
    activity = models.OneToOneField(Question, models.RESTRICT, related_name="+")
    prompt = models.TextField()  # Markdown
    reference = models.TextField()  # the model answer, which students never see
    points = models.PositiveSmallIntegerField()


class Submission(models.Model):
    """A frozen copy of what was handed in. A revision is another row."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="submissions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="submissions")
    text = models.TextField()
    submitted_at = models.DateTimeField(auto_now_add=True)
    feedback = models.JSONField(null=True)  # null until a worker has written it
    score = models.FloatField(null=True)  # 0 to 1, set when a teacher releases it
    comment = models.TextField(default="")
    released_at = models.DateTimeField(null=True)
    released_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        # The one that stands comes first: the marked one, or else the latest.
        ordering = [models.F("released_at").desc(nulls_last=True), "-id"]

    @property
    def mark(self) -> float | None:
        return None if self.score is None else round(self.score * self.homework.points, 2)

    @property
    def late(self) -> bool:
        due_at = self.homework.link.due_at
        return due_at is not None and self.submitted_at > due_at

from django.db import models

from foke_lti.courses.models.material import Lesson
from foke_lti.courses.models.people import Course


class Concept(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    key = models.TextField()  # the engine's id, which outlasts a rebuild
    name = models.TextField()
    definition = models.TextField(default="")
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="children")
    position = models.PositiveIntegerField(default=0)
    sources = models.JSONField(default=list)
    # Where a student is sent to read: the first of the sources.
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="concepts")
    section = models.PositiveIntegerField(default=0)
    # A teacher has used it, so it stays even when the material no longer has it.
    kept = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_concept")]


class Prerequisite(models.Model):
    before = models.ForeignKey(Concept, models.CASCADE, related_name="leads_to")
    after = models.ForeignKey(Concept, models.CASCADE, related_name="needs")
    confidence = models.FloatField()
    reason = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["before", "after"], name="one_prerequisite")]

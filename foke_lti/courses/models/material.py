from functools import cached_property

from django.db import models

from foke_core.content.document import Document
from foke_lti.courses.models.changes import Watched
from foke_lti.courses.models.people import Course


class Lesson(Watched):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    name = models.TextField()  # the file's
    title = models.TextField()
    position = models.PositiveIntegerField(default=0)
    content = models.JSONField()
    digest = models.CharField(max_length=64)
    is_open = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_lesson")]

    @cached_property
    def document(self) -> Document:
        return Document.model_validate(self.content)


class Image(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="images")
    digest = models.CharField(max_length=64)
    media_type = models.CharField(max_length=100)
    file = models.FileField(upload_to="images")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "digest"], name="one_image")]


class Vector(models.Model):
    """The encoder's vector for a piece of the course's text. Deleting one loses only time."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="vectors")
    digest = models.CharField(max_length=64)  # of the encoder's name and the text
    values = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "digest"], name="one_vector")]

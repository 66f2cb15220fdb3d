from django.db import models

from foke_lti.courses.models import Course


class Setup(models.Model):
    """The steps of the guided set-up that only a teacher can call done."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    map = models.BooleanField(default=False)
    tags = models.BooleanField(default=False)
    trial = models.BooleanField(default=False)
    publish = models.BooleanField(default=False)

from django.db import models

from foke_lti.courses.models import Course, Member


class CourseCopy(models.Model):
    """A teacher's wish for one course's content in another, and what became of it."""

    class State(models.TextChoices):
        ASKED = "asked"  # waits for a teacher of the source
        APPROVED = "approved"  # waits for a worker
        DONE = "done"
        DECLINED = "declined"  # by a teacher of the source
        DISMISSED = "dismissed"  # by a teacher of the target

    source = models.ForeignKey(Course, models.CASCADE, related_name="copies_out")
    target = models.ForeignKey(Course, models.CASCADE, related_name="copies_in")
    state = models.CharField(max_length=10, choices=State)
    keep_open = models.BooleanField(default=False)  # what was open to students there is open here
    asked_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    approved_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    copied_at = models.DateTimeField(null=True)
    outcome = models.JSONField(default=dict)  # how much was added, and how much was here already

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="one_copy")]

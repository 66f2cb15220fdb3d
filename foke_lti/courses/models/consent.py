"""Who has said no to the LLM, and how much it has been used."""

from django.db import models
from django.utils.translation import gettext_lazy

from foke_lti.courses.models.people import Course
from foke_lti.lms.models import Institution, Registration


class AiOff(models.Model):
    """While a row exists, the LLM is off: in its course, or else in the whole institution."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="ai_off")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    by_teacher = models.BooleanField(default=False)  # a teacher cannot undo an admin's row


class Declined(models.Model):
    """It names a person rather than a member, so that it also holds in their later courses."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="+")
    user_id = models.CharField(max_length=255)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["registration", "user_id"], name="one_declined")
        ]


class LlmUse(models.Model):
    """How often the LLM was turned to on one day. It does not say for whom."""

    class Purpose(models.TextChoices):
        TAGS = "tags", gettext_lazy("Reading questions")
        TUTOR = "tutor", gettext_lazy("Tutor replies")
        DRAFTS = "drafts", gettext_lazy("Drafts of material")
        FEEDBACK = "feedback", gettext_lazy("Homework feedback")

    course = models.ForeignKey(Course, models.CASCADE, related_name="llm_uses")
    day = models.DateField()
    purpose = models.CharField(max_length=10, choices=Purpose)
    model = models.TextField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "day", "purpose", "model"], name="one_use")
        ]

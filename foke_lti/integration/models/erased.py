from django.db import models

from foke_lti.lms.models import Registration


class Erased(models.Model):
    """All that stays of an erased account: enough to keep the LMS from bringing it back."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="erased")
    digest = models.CharField(max_length=64)  # see `integration.erased.digest_of`
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["registration", "digest"], name="one_erased")
        ]

from django.db import models

from foke_lti.courses.models import Member


class Summary(models.Model):
    """One student, packed small, so that a page can add up any group. Rebuilt at will."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="summary")
    basis = models.JSONField()  # as in `Traced`
    made_at = models.DateTimeField()
    cells = models.BinaryField()  # an array of `summaries.CELL`
    weeks = models.BinaryField()  # an array of `summaries.WEEK`, oldest first
    answers = models.PositiveIntegerField()
    active_at = models.DateTimeField(null=True)  # their latest answer or reading
    stuck_on = models.JSONField()  # concept ids, the weakest first

"""What a teacher decides, and how far it has got."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from foke_lti.courses.models import Member
from foke_lti.homework.models.setting import Scored, Source
from foke_lti.homework.models.work import Submission
from foke_lti.lms.models import Delivery


class Mark(Scored):
    """A released row is never changed: a new mark is another row, and `Submission.mark` is it."""

    class Way(models.TextChoices):
        ALONE = "alone", pgettext_lazy("way", "Marked")
        GROUP = "group", _("Marked with a similar answer")
        ACCEPTED = "accepted", _("Suggestion accepted from the list")
        LMS = "lms", _("Changed in the LMS")

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="marks")
    way = models.CharField(max_length=10, choices=Way)
    score = models.FloatField()  # a share of the points
    comment = models.TextField(default="")
    feedback = models.JSONField(default=list)  # as much of FOKE's as the teacher kept
    # The student's when it was given, so that the gradebook's comment is never sent twice.
    language = models.CharField(max_length=10, default="en")

    # FOKE's draft, as the teacher was shown it.
    model = models.TextField(default="")
    prompt_version = models.TextField(default="")
    suggested_scores = models.JSONField(default=dict)
    suggested_score = models.FloatField(null=True)
    drafted_feedback = models.JSONField(default=list)

    marked_at = models.DateTimeField(default=timezone.now)
    marked_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    released_at = models.DateTimeField(null=True)
    released_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class Appeal(models.Model):
    submission = models.OneToOneField(Submission, models.CASCADE, related_name="appeal")
    reason = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)
    reply = models.TextField(default="")
    answered_at = models.DateTimeField(null=True)


class Return(models.Model):
    """A student's latest released mark on its way back to the LMS's own assignment."""

    State = Delivery.State

    source = models.ForeignKey(Source, models.CASCADE, related_name="deliveries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="returns")
    mark = models.ForeignKey(Mark, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    reason = models.TextField(default="")
    overrule = models.BooleanField(default=False)  # a teacher knew of the edit that it replaces

    # Points that FOKE may have left there, the last one last, and for which attempt.
    written = models.JSONField(default=list)
    attempt = models.IntegerField(null=True)
    confirmed = models.BooleanField(default=False)  # one of them was read back
    seen = models.CharField(max_length=64, default="")  # the gradebook's stamp at the last look

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "member"], name="one_return")]

    @property
    def explanation(self) -> str:
        """As a `Delivery` has one."""
        return self.reason

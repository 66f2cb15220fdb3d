from django.db import models

from foke_lti.courses.models import Member
from foke_lti.lms.models import Institution


class Retention(models.Model):
    """An institution's periods, in days. Null keeps for good."""

    institution = models.OneToOneField(Institution, models.CASCADE, primary_key=True)
    chats = models.PositiveIntegerField(null=True, blank=True)
    uploads = models.PositiveIntegerField(null=True, blank=True)
    leavers = models.PositiveIntegerField(null=True, blank=True)
    courses = models.PositiveIntegerField(null=True, blank=True)
    events = models.PositiveIntegerField(null=True, blank=True)


class Leaver(models.Model):
    """Since when a member has been seen to be out of their course."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    since = models.DateTimeField(auto_now_add=True)


class Event(models.Model):
    """A line of the audit log. It names nobody, so it can outlast an erasure."""

    class Kind(models.TextChoices):
        EXPORT = "export", "An admin exported a person's data"
        DOWNLOAD = "download", "A student downloaded their data"
        ERASURE = "erasure", "An admin erased a person"
        READMISSION = "readmission", "An erased account may be read from the LMS again"
        PERIODS = "periods", "An admin set the retention periods"
        EXPIRY = "expiry", "Data was deleted at the end of its period"
        AI_OFF = "ai-off", "An admin switched AI off"
        AI_ON = "ai-on", "An admin switched AI on"
        TOKEN = "token", "An admin issued an API token"
        REVOCATION = "revocation", "An admin revoked an API token"

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=12, choices=Kind)
    at = models.DateTimeField(auto_now_add=True)
    references = models.TextField(default="")  # of the accounts; see `people.Account`
    note = models.TextField(default="")
    facts = models.JSONField(default=list)  # pairs of a label and a value

    class Meta:
        ordering = ["-id"]

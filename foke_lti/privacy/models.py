from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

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
    """A line of the audit log. It names only the admin, so it can outlast an erasure."""

    class Kind(models.TextChoices):
        SIGN_IN = "sign-in", gettext_lazy("An admin signed in")
        EXPORT = "export", gettext_lazy("An admin exported a person's data")
        MARKS = "marks", gettext_lazy("An admin downloaded released marks")
        DOWNLOAD = "download", gettext_lazy("A student downloaded their data")
        ERASURE = "erasure", gettext_lazy("An admin erased a person")
        READMISSION = (
            "readmission",
            gettext_lazy("An admin let the LMS bring an erased account back"),
        )
        RETURN = "return", gettext_lazy("An erased student let FOKE read their results again")
        PERIODS = "periods", gettext_lazy("An admin set the retention periods")
        EXPIRY = "expiry", gettext_lazy("Data was deleted at the end of its period")
        AI_OFF = "ai-off", gettext_lazy("An admin switched AI off")
        AI_ON = "ai-on", gettext_lazy("An admin switched AI on")
        TEACHER_OFF = "teacher-off", gettext_lazy("A teacher switched AI off")
        TEACHER_ON = "teacher-on", gettext_lazy("A teacher switched AI on")
        TOKEN = "token", gettext_lazy("An admin issued an API token")
        REVOCATION = "revocation", gettext_lazy("An admin revoked an API token")
        INVITATION = "invitation", gettext_lazy("An admin made an invitation for an LMS")
        LMS = "lms", gettext_lazy("An admin changed an LMS's details")
        LMS_OFF = "lms-off", gettext_lazy("An admin switched an LMS off")
        LMS_ON = "lms-on", gettext_lazy("An admin switched an LMS on")
        ROTATION = "rotation", gettext_lazy("An admin rotated a signing key")
        CONNECTOR = "connector", gettext_lazy("An admin saved a connector's settings")
        DISCONNECTION = "disconnect", gettext_lazy("An admin removed a connector")

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=12, choices=Kind)
    at = models.DateTimeField(auto_now_add=True)
    admin = models.TextField(default="")  # as “foke admin” named them
    references = models.TextField(default="")  # of the accounts; see `people.Account`
    note = models.TextField(default="")
    facts = models.JSONField(default=list)  # pairs of a label, in English, and a value

    class Meta:
        ordering = ["-id"]

    @property
    def details(self) -> list[tuple[str, object]]:
        return [(_(label), value) for label, value in self.facts]

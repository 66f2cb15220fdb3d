"""Institutions, their LMS registrations, and the rows of the grade outbox."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from foke_lti.lms.holds import explain


class Institution(models.Model):
    name = models.CharField(max_length=200, unique=True)


class Ticket(models.Model):
    """A single-use link that registers an LMS or signs an admin in. Only its digest is kept."""

    class Purpose(models.TextChoices):
        REGISTER = "register"
        SIGN_IN = "sign-in"

    institution = models.ForeignKey(Institution, models.CASCADE)
    purpose = models.CharField(max_length=10, choices=Purpose)
    holder = models.TextField(default="")  # the admin whom it signs in
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    claimed_until = models.DateTimeField(default=timezone.now)


class Registration(models.Model):
    """One LMS's trust in FOKE. Issuer and client id may repeat, so each has its own URLs."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="registrations")
    uuid = models.UUIDField(default=uuid.uuid4, unique=True)
    name = models.CharField(max_length=200, default="")
    # The LMS's product_family_code, which selects its dialect.
    product = models.CharField(max_length=255, default="")
    issuer = models.TextField(default="")
    client_id = models.CharField(max_length=255, default="")
    auth_url = models.TextField(default="")
    token_url = models.TextField(default="")
    token_audience = models.TextField(default="")
    jwks_url = models.TextField(default="")
    # Origins of the service URLs in verified launches.
    origins = models.JSONField(default=list)
    enabled = models.BooleanField(default=True)
    # As seen in the latest launch by a teacher.
    withholds_names = models.BooleanField(default=False)
    withholds_email = models.BooleanField(default=False)
    # Grade calls that failed in a row, and the rest that the LMS is given for them.
    failures = models.PositiveIntegerField(default=0)
    paused_until = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    def url(self, endpoint: str) -> str:
        """FOKE's `login`, `launch`, `jwks` or `canvas.json` address for this LMS."""
        return f"{settings.FOKE_URL}/lti/{self.uuid}/{endpoint}"


class ToolKey(models.Model):
    registration = models.ForeignKey(Registration, models.CASCADE, related_name="keys")
    public_jwk = models.JSONField()
    sealed_pem = models.TextField()
    signs_from = models.DateTimeField()
    retires_at = models.DateTimeField(null=True)


class AccessToken(models.Model):
    registration = models.ForeignKey(Registration, models.CASCADE, related_name="tokens")
    scopes = models.TextField()
    sealed = models.TextField()
    renew_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["registration", "scopes"], name="one_token")]


class SpentNonce(models.Model):
    nonce = models.UUIDField(primary_key=True)
    spent_at = models.DateTimeField(default=timezone.now)


class Deployment(models.Model):
    registration = models.ForeignKey(Registration, models.CASCADE, related_name="deployments")
    lti_id = models.CharField(max_length=255)
    # Names the school, but only within the registration that signed it.
    platform_guid = models.CharField(max_length=255, default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["registration", "lti_id"], name="one_deployment")
        ]


class Context(models.Model):
    """One course in an LMS."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="contexts")
    deployment = models.ForeignKey(Deployment, models.SET_NULL, null=True, related_name="contexts")
    # A course's id is unique only within its school, which may have several deployments.
    school = models.TextField(default="")
    lti_id = models.TextField()
    title = models.TextField(default="")
    label = models.TextField(default="")
    roster_url = models.TextField(default="")
    line_items_url = models.TextField(default="")
    grade_scopes = models.JSONField(default=list)
    # Ids of the courses that it seems to be copied from, newest first. A teacher can type these.
    history = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["registration", "lti_id", "school"], name="one_context")
        ]


class Column(models.Model):
    """A gradebook column that a teacher asked for. `key` is its line item's resourceId."""

    context = models.ForeignKey(Context, models.CASCADE, related_name="columns")
    key = models.CharField(max_length=255)
    label = models.TextField(default="")
    points = models.FloatField(default=100)
    line_item_url = models.TextField(default="")
    # Line items of further links with the same key. They get no marks while the first one exists.
    spare_urls = models.JSONField(default=list)
    create_requested = models.BooleanField(default=False)
    # When the worker is next to look for the line item and read its marks back.
    check_at = models.DateTimeField(null=True, db_index=True)
    check_failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["context", "key"], name="one_column")]


class Delivery(models.Model):
    """The latest mark of one student in one column, and how far it has got. Scores are 0-1."""

    class State(models.TextChoices):
        WAITING = "waiting", gettext_lazy("Waiting")
        SENT = "sent", gettext_lazy("Sent")
        HELD = "held", gettext_lazy("Held")
        CHANGED_IN_LMS = "changed", gettext_lazy("Changed in the LMS")

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    user_id = models.CharField(max_length=255)

    score = models.FloatField()
    comment = models.TextField(default="")
    submitted_at = models.DateTimeField(null=True)
    review_url = models.TextField(default="")
    # Rises with each new value, so that a send which began earlier does not settle it.
    version = models.PositiveIntegerField(default=0)
    posted_at = models.DateTimeField(default=timezone.now)
    first_posted_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    code = models.CharField(max_length=30, default="")
    reason = models.TextField(default="")
    failures = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)

    # What the LMS is known to hold. The score is None when it holds none.
    lms_score = models.FloatField(null=True)
    lms_comment = models.TextField(default="")
    lms_submitted_at = models.DateTimeField(null=True)
    # The last timestamp that was sent.
    stamped_at = models.DateTimeField(null=True)
    # Sends that began and are not known to have ended, oldest first.
    unsure = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "user_id"], name="one_delivery")]
        indexes = [models.Index(fields=["state", "due_at"], name="deliveries_due")]

    @property
    def explanation(self) -> str:
        return explain(self.code, self.reason)

from django.db import models
from django.utils import timezone

from foke_lti.courses.models import Member
from foke_lti.lms.models import Institution


class Token(models.Model):
    """Lets one system send results to an institution's courses. Only its digest is kept."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)  # for the admin to tell tokens apart
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)


class Received(models.Model):
    """The newest report of a result, even of its withdrawal, so that an older one cannot win."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    rank = models.CharField(max_length=120)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_received")]

import uuid
from base64 import b64encode
from datetime import timedelta
from functools import lru_cache

from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac

from foke_lti.courses.models.people import Course, Group, Member, Role

_ANY_VISIT = str(uuid.UUID(int=0))


@lru_cache(4096)
def _address(name: str, *arguments: str) -> str:
    return reverse(name, args=[_ANY_VISIT, *arguments])


class Visit(models.Model):
    """What one launch opened: one person, in one course, with the role that the launch gave.

    Its id is in every address and grants nothing. Its secret is never in an address.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    member = models.ForeignKey(Member, models.CASCADE)
    launch_role = models.CharField(max_length=10, choices=Role)
    previewing = models.BooleanField(default=False)
    expires_at = models.DateTimeField(db_index=True)
    deep_link = models.JSONField(null=True)  # the LMS's request, if this visit is to the picker
    notice = models.TextField(default="")
    # What a teacher has narrowed their tables to.
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="+")

    @property
    def course(self) -> Course:
        return self.member.course

    @property
    def role(self) -> str:
        return Role.STUDENT if self.previewing else self.launch_role

    @property
    def secret(self) -> str:
        return salted_hmac("foke.visit", self.id.hex, algorithm="sha256").hexdigest()

    @property
    def draft_key(self) -> str:
        """Seals unsent text in the browser. It is the same in each of the member's visits."""
        owner = f"{self.member_id} {self.member.user_id}"
        return b64encode(salted_hmac("foke.drafts", owner, algorithm="sha256").digest()).decode()

    @property
    def root(self) -> str:
        return self.url("home")

    def url(self, name: str, *arguments: object) -> str:
        return _address(name, *map(str, arguments)).replace(_ANY_VISIT, str(self.id), 1)

    def tell(self, notice: str) -> None:
        """Show a line at the top of the next page."""
        self.notice = notice
        self.save(update_fields=["notice"])

    def take_notice(self) -> str:
        if notice := self.notice:
            self.tell("")
        return notice


class Unsent(models.Model):
    """What a student has put into one form and not yet sent. Only their own pages read it."""

    KEPT_FOR = timedelta(days=7)

    member = models.ForeignKey(Member, models.CASCADE, related_name="unsent")
    name = models.CharField(max_length=200)
    draft = models.TextField()  # as drafts.js wrote it
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "name"], name="one_unsent")]

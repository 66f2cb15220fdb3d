from urllib.parse import urlencode

from django.db import models
from django.db.models.signals import m2m_changed
from django.dispatch import receiver
from django.utils.translation import gettext_lazy

from foke_lti.courses.models import Concept, Course, Member
from foke_lti.courses.models.changes import Watched, note_change
from foke_lti.lms.models import Column

LINK_PARAMETER = "foke_link"
STUDENT_PARAMETER = "foke_student"


class Link(Watched):
    """Something that a teacher can place in the LMS course. Its key travels in the LMS's link."""

    class Kind(models.TextChoices):
        PATH = "path", gettext_lazy("Learning path")
        PRACTICE = "practice", gettext_lazy("Practice")
        CHECK = "check", gettext_lazy("Opening check")
        HOMEWORK = "homework", gettext_lazy("Homework")
        TUTOR = "tutor", gettext_lazy("Tutor")

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    concepts = models.ManyToManyField(Concept, related_name="+")  # for practice
    due_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=False)
    # LTI does not say whether the LMS hides a link. A student's launch shows that it does not.
    opens_at_launch = models.BooleanField(default=False)
    by_assignment = models.BooleanField(default=False)  # only for those with an `Assigned` row
    column = models.OneToOneField(Column, models.SET_NULL, null=True, related_name="link")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_link")]

    @property
    def closable(self) -> bool:
        """The path and the tutor are among every student's tabs."""
        return self.kind not in (Link.Kind.PATH, Link.Kind.TUTOR)

    def review_url(self, member: Member) -> str:
        """What Canvas launches to show this member's work. Who may see it is checked then."""
        query = urlencode({LINK_PARAMETER: self.key, STUDENT_PARAMETER: member.user_id})
        return f"{self.course.context.registration.url('launch')}?{query}"


class Assigned(models.Model):
    """Practice that a teacher gave to this student. Only answers from then on count towards it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="assigned")
    link = models.ForeignKey(Link, models.CASCADE, related_name="assigned")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "link"], name="one_assigned")]


class Completion(models.Model):
    """How much of a link's work a student has done. It never falls."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="completions")
    link = models.ForeignKey(Link, models.CASCADE, related_name="completions")
    share = models.FloatField()
    comment = models.TextField(default="")  # as last given to the outbox
    commented_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "link"], name="one_completion")]


@receiver(m2m_changed, sender=Link.concepts.through)
def _note_concepts(instance: Link, **_signal: object) -> None:
    note_change([instance.course_id])

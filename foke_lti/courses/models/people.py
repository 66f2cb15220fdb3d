from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.lms.models import Context


class Role(models.TextChoices):
    TEACHER = "teacher", gettext_lazy("Teacher")
    STUDENT = "student", gettext_lazy("Student")
    OBSERVER = "observer", gettext_lazy("Observer")


IN_CLASS = models.Q(role=Role.STUDENT, is_test=False, active=True)


class Course(models.Model):
    context = models.OneToOneField(Context, models.CASCADE, related_name="course")
    launched_on = models.DateField(null=True)
    roster_tried_at = models.DateTimeField(null=True)
    roster_synced_at = models.DateTimeField(null=True)
    roster_error = models.TextField(default="")
    language = models.CharField(max_length=10, default="en")  # of its teachers' latest launch
    material_language = models.CharField(max_length=10, default="en")
    encoder = models.TextField(default="")  # that made its stored vectors; empty before any did
    in_trial = models.BooleanField(default=False)  # closed to students until it is published

    @property
    def title(self) -> str:
        return self.context.title or _("Your course")

    def students(self) -> models.QuerySet["Member"]:
        """The class: those whose answers count and who can be graded."""
        return self.members.filter(IN_CLASS)

    def any_student_has(self, rows: "models.QuerySet[Any]") -> bool:
        """Asked student by student. Given a join, PostgreSQL expects an early hit, and reads the
        whole table when there is none."""
        own = rows.filter(member=models.OuterRef("pk")).order_by().values("member")[:1]
        return self.students().alias(own=models.Subquery(own)).filter(own__isnull=False).exists()


class Member(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user_id = models.CharField(max_length=255)  # the LMS's `sub`
    name = models.TextField(default="")
    email = models.TextField(default="")
    custom = models.JSONField(default=dict)  # the other ids that the LMS gives for this person
    time_zone = models.CharField(max_length=64, default="")  # as their browser last reported it
    launch_language = models.CharField(max_length=10, default="")  # of their latest launch
    role = models.CharField(max_length=10, choices=Role)
    # Moodle's roster calls a non-editing teacher a learner, so what a launch showed outlasts it.
    launched_as_teacher = models.BooleanField(default=False)
    # Whether the roster calls them a teacher and no assistant; null if it does not list them.
    listed_as_owner = models.BooleanField(null=True)
    limited = models.BooleanField(default=False)  # an assistant, to the groups that they assist
    is_test = models.BooleanField(default=False)  # Canvas's Student View
    is_simulated = models.BooleanField(default=False)  # the demo's class
    active = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user_id"], name="one_member")]

    @property
    def counts(self) -> bool:
        """Whether this member is in `Course.students`."""
        return self.role == Role.STUDENT and self.active and not self.is_test

    @property
    def language(self) -> str:
        return self.launch_language or self.course.language

    @property
    def is_owner(self) -> bool:
        """Of a teacher. One who is on no roster is a manager or an admin."""
        return not self.limited and self.listed_as_owner is not False

    @property
    def label(self) -> str:
        return self.name or f"{self.get_role_display()} {self.user_id[:8]}"


class Group(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    lms_id = models.CharField(max_length=255, null=True)  # noqa: DJ001  (null if made in FOKE)
    name = models.TextField()
    members = models.ManyToManyField(Member, related_name="groups")
    assistants = models.ManyToManyField(Member, related_name="assisted")

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["course", "lms_id"], name="one_group")]

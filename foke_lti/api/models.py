from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from foke_lti.courses.models import Course, Member
from foke_lti.lms.models import Institution


class Scope(models.TextChoices):
    """What a token may do. The labels are what an admin agrees to."""

    STUDENTS = "students", gettext_lazy("Read students' names and email addresses")
    FOREST = "forest", gettext_lazy("Read the concept map")
    QUESTIONS = "questions", gettext_lazy("Read practice questions, without their answer keys")
    EVIDENCE = "evidence", gettext_lazy("Read students' results")
    MASTERY = "mastery", gettext_lazy("Read students' mastery")
    PATHS = "paths", gettext_lazy("Read students' next steps")
    FEEDBACK = "feedback", gettext_lazy("Read homework feedback and released marks")
    RESULTS = (
        "results",
        gettext_lazy("Send results, and list the names of all questions to send them for"),
    )
    CLOSED = (
        "closed",
        gettext_lazy(
            "Also read concepts and questions that are closed to students, and the scores on them"
        ),
    )
    KEYS = "keys", gettext_lazy("Also read answer keys, and the answers that students gave")
    HIDDEN = "hidden", gettext_lazy("Also read results that are hidden from students")
    UNRELEASED = (
        "unreleased",
        gettext_lazy("Also read marks and feedback that have not been released"),
    )


# A scope that goes past what students see opens no address. It adds to what these give.
WIDENS = {
    Scope.CLOSED: [Scope.FOREST, Scope.QUESTIONS, Scope.EVIDENCE, Scope.MASTERY],
    Scope.KEYS: [Scope.QUESTIONS, Scope.EVIDENCE],
    Scope.HIDDEN: [Scope.EVIDENCE],
    Scope.UNRELEASED: [Scope.FEEDBACK],
}
PER_MINUTE = 600


def courses_of(institution: Institution | int) -> models.QuerySet[Course]:
    rows = Course.objects.filter(context__registration__institution=institution)
    return rows.select_related("context__registration")


class Token(models.Model):
    """Lets one system into an institution's courses, or into one. Only its digest is kept."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="api_tokens")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    scopes = models.JSONField(default=list)
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)  # for the admin to tell tokens apart
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)

    per_minute = models.PositiveIntegerField(default=PER_MINUTE)
    minute = models.BigIntegerField(default=0)  # of its latest request, counted from 1970
    requests = models.PositiveIntegerField(default=0)  # in that minute

    def courses(self) -> models.QuerySet[Course]:
        rows = courses_of(self.institution_id)
        return rows.filter(id=self.course_id) if self.course_id else rows

    @property
    def granted(self) -> list[Scope]:
        return [scope for scope in Scope if scope in self.scopes]


class Received(models.Model):
    """The newest report of a result, even of its withdrawal, so that an older one cannot win."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    rank = models.CharField(max_length=120)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_received")]

from urllib.parse import urlencode

from django.db import models

from foke_core.tracing.mastery import Level, level_of
from foke_lti.courses.models import Concept, Course, Member, Question, QuestionVersion
from foke_lti.lms.models import Column

LINK_PARAMETER = "foke_link"
STUDENT_PARAMETER = "foke_student"


class Activity(models.Model):
    """A quiz, assignment or the like outside FOKE. Its question carries its title and tags."""

    question = models.OneToOneField(Question, models.CASCADE, related_name="activity")
    url = models.TextField(default="")  # empty while students cannot open it
    offered = models.BooleanField(default=False)  # also to those who have not tried it


class Evidence(models.Model):
    """One result. Rows are only added: a regrade supersedes a row and never changes its score."""

    class Source(models.TextChoices):
        PRACTICE = "practice"
        CHECK = "check"
        HOMEWORK = "homework"
        UPLOAD = "upload"
        LMS = "lms", "LMS"
        API = "api", "API"

    member = models.ForeignKey(Member, models.CASCADE, related_name="evidence")
    question = models.ForeignKey(Question, models.RESTRICT, related_name="evidence")
    version = models.ForeignKey(QuestionVersion, models.RESTRICT, related_name="+")
    source = models.CharField(max_length=20, choices=Source)
    key = models.CharField(max_length=255)  # the same for every report of one result
    activity = models.TextField(default="")  # where it was earned, as the student knows it
    origin = models.ForeignKey(Activity, models.SET_NULL, null=True, related_name="evidence")
    score = models.FloatField()  # 0 to 1
    guess = models.FloatField(default=0)  # the chance of a right answer by luck
    given = models.TextField(default="")  # the answer, as plain text
    attempt = models.JSONField(null=True)  # the response and seed, for an answer made in FOKE
    answered_at = models.DateTimeField()
    recorded_at = models.DateTimeField(auto_now_add=True)
    hidden = models.BooleanField(default=False)  # the student may not know it yet
    superseded = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "key"], condition=models.Q(superseded=False), name="one_result"
            )
        ]


class Mastery(models.Model):
    """Derived from evidence, and rebuilt at will."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="masteries")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="masteries")
    value = models.FloatField()
    before = models.FloatField(null=True)
    answers = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_mastery")]

    @property
    def level(self) -> Level:
        return level_of(self.value, self.answers)


class Path(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="path")
    steps = models.JSONField()
    done = models.FloatField()  # the share of the open practice
    planned_at = models.DateTimeField()


class Reading(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="readings")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    read_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "concept"], name="one_reading")]


class Link(models.Model):
    """Something that a teacher can place in the LMS course. Its key travels in the LMS's link."""

    class Kind(models.TextChoices):
        PATH = "path", "Learning path"
        PRACTICE = "practice", "Practice"
        CHECK = "check", "Opening check"
        HOMEWORK = "homework", "Homework"
        TUTOR = "tutor", "Tutor"

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    concepts = models.ManyToManyField(Concept, related_name="+")  # for practice
    due_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=False)
    # LTI does not say whether the LMS hides a link. A student's launch shows that it does not.
    opens_at_launch = models.BooleanField(default=False)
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


class Completion(models.Model):
    """How much of a link's work a student has done. It never falls."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="completions")
    link = models.ForeignKey(Link, models.CASCADE, related_name="completions")
    share = models.FloatField()
    comment = models.TextField(default="")  # as last given to the outbox
    commented_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "link"], name="one_completion")]

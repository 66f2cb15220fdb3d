from django.db import models

from foke_lti.courses.models import Member, Question, QuestionVersion
from foke_lti.courses.models.changes import Watched


class Activity(Watched):
    """A quiz, assignment or the like outside FOKE. Its question carries its title and tags."""

    OWNER = "question"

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

    member = models.ForeignKey(Member, models.CASCADE, related_name="evidence", db_index=False)
    question = models.ForeignKey(Question, models.RESTRICT, related_name="evidence")
    version = models.ForeignKey(QuestionVersion, models.RESTRICT, related_name="+")
    source = models.CharField(max_length=20, choices=Source)
    key = models.CharField(max_length=255)  # the same for every report of one result
    activity = models.TextField(default="")  # where it was earned, as the student knows it
    origin = models.ForeignKey(Activity, models.SET_NULL, null=True, related_name="evidence")
    score = models.FloatField()  # 0 to 1
    guess = models.FloatField(default=0)  # the chance of a right answer by luck
    hints = models.PositiveSmallIntegerField(default=0)  # seen before the answer, which proves less
    share = models.FloatField(default=1)  # of its activity's points, for a rubric criterion
    given = models.TextField(default="")  # the answer, as plain text
    attempt = models.JSONField(null=True)  # the response and seed, for an answer made in FOKE
    answered_at = models.DateTimeField()
    recorded_at = models.DateTimeField(auto_now_add=True)
    hidden = models.BooleanField(default=False)  # the student may not know it yet
    superseded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["member", "question"], name="evidence_of_member"),
            models.Index(fields=["member", "id"], name="evidence_in_order"),
            models.Index(
                fields=["member", "activity"],
                condition=models.Q(source="upload", superseded=False),
                name="uploaded_evidence",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["member", "key"], condition=models.Q(superseded=False), name="one_result"
            )
        ]

from datetime import timedelta

from django.db import models

from foke_lti.courses.models import Course, Lesson, Member, Question
from foke_lti.learning.models import Activity
from foke_lti.lms.models import Registration


class Connector(models.Model):
    """An admin's leave to read one LMS's own activities and grades."""

    registration = models.OneToOneField(Registration, models.CASCADE, related_name="connector")
    sealed_secret = models.TextField()  # Moodle's token, or the secret of Canvas's API key
    address = models.TextField(default="")  # the only one that the secret is sent to
    interval = models.DurationField(default=timedelta(minutes=10))
    writes = models.BooleanField(default=False)  # released marks, to their own assignments
    findings = models.JSONField(default=list)  # of the latest connection test
    tested_at = models.DateTimeField(null=True)

    # Canvas
    client_id = models.CharField(max_length=255, default="")
    sealed_refresh_token = models.TextField(default="")
    sealed_access_token = models.TextField(default="")
    renew_at = models.DateTimeField(null=True)
    event_keys_url = models.TextField(default="")  # Live Events are off without it
    event_at = models.DateTimeField(null=True)
    event_problem = models.TextField(default="")


class Feed(models.Model):
    """A course's use of its LMS's connector."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="feed")
    is_on = models.BooleanField(default=True)
    lms_id = models.CharField(max_length=255, default="")  # the course's, outside LTI
    tried_at = models.DateTimeField(null=True)
    synced_at = models.DateTimeField(null=True)  # when the last complete sync began
    turn = models.PositiveIntegerField(default=0)  # complete syncs so far
    audited_at = models.DateTimeField(null=True)  # when work that leaves no sign was last sought
    problem = models.TextField(default="")
    needs_admin = models.BooleanField(default=False)
    notes = models.JSONField(default=list)  # for the admin
    strangers = models.JSONField(default=list)  # digests of listed ids that are no student's
    bank_stamp = models.CharField(max_length=64, default="")  # at the last matching

    @property
    def held(self) -> int:
        return self.course.pulled_questions.filter(state=PulledQuestion.State.HELD).count()


class PulledActivity(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="pulled_activities")
    lms_id = models.CharField(max_length=255)
    activity = models.OneToOneField(Activity, models.CASCADE, null=True, related_name="pulled")
    url = models.TextField(default="")
    shown = models.BooleanField(default=True)  # to students, by the LMS
    restricted = models.BooleanField(default=False)
    terms = models.CharField(max_length=64, default="")
    takes_work = models.BooleanField(default=False)  # text or files, which FOKE can mark
    by_tool = models.BooleanField(default=False)  # for good, since its marks may be FOKE's own
    # A teacher's choices.
    left_out = models.BooleanField(default=False)
    offered = models.BooleanField(default=False)
    outdated = models.BooleanField(default=False)  # its evidence is to be derived again

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "lms_id"], name="one_pulled_activity")
        ]

    @property
    def counts(self) -> bool:
        return not (self.by_tool or self.left_out)


class PulledWork(models.Model):
    """What the LMS last said of one student in one activity. Their evidence derives from it."""

    activity = models.ForeignKey(PulledActivity, models.CASCADE, related_name="works")
    member = models.ForeignKey(Member, models.CASCADE, related_name="pulled_works")
    stamp = models.CharField(max_length=64, default="")
    hidden = models.BooleanField(default=False)
    attempts = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["activity", "member"], name="one_pulled_work")
        ]


class Recheck(models.Model):
    """Work to read again at the next sync: one student's, or else everyone's."""

    activity = models.ForeignKey(PulledActivity, models.CASCADE, related_name="rechecks")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")


class PulledQuestion(models.Model):
    """A question that the LMS asked, and what it stands for in the bank."""

    class State(models.TextChoices):
        MATCHED = "matched"
        CREATED = "created"
        HELD = "held"  # its answers wait for a teacher's choice
        CHOSEN = "chosen"  # a teacher named its question, or none to leave it out

    course = models.ForeignKey(Course, models.CASCADE, related_name="pulled_questions")
    digest = models.CharField(max_length=64)
    asked = models.JSONField()
    activities = models.ManyToManyField(PulledActivity, related_name="questions")
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    candidates = models.ManyToManyField(Question, related_name="+")
    reopen = models.BooleanField(default=False)  # it was open when the LMS hid it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "digest"], name="one_pulled_question")
        ]


class PulledFile(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="pulled_files")
    lms_id = models.TextField()
    name = models.TextField()
    stamp = models.CharField(max_length=64, default="")  # empty while the LMS hides it
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="+")
    uploaded = models.BooleanField(default=False)  # its lesson is the teacher's own copy
    reopen = models.BooleanField(default=False)  # it was open when the LMS hid it
    problem = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "lms_id"], name="one_pulled_file")]

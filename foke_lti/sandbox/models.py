"""What an LMS stores. `lti_id` is the id that tools see, and may repeat between sites."""

from django.db import models

from foke_lti.sandbox.native import models as native  # noqa: F401  (they belong to this app)


class Privacy(models.TextChoices):
    PUBLIC = "public", "Names and email addresses"
    NAME_ONLY = "name_only", "Names only"
    EMAIL_ONLY = "email_only", "Email addresses only"
    ANONYMOUS = "anonymous", "Neither names nor email addresses"


class Role(models.TextChoices):
    TEACHER = "teacher", "Teacher"
    ASSISTANT = "assistant", "Teaching assistant"
    STUDENT = "student", "Student"
    OBSERVER = "observer", "Observer"
    STUDENT_VIEW = "student_view", "Test student"


class Site(models.Model):
    dialect = models.CharField(max_length=10)
    name = models.TextField()
    guid = models.CharField(max_length=40)
    private_key = models.TextField()
    # Empty: share what the tool asked for when it registered.
    privacy = models.CharField(max_length=10, choices=Privacy, blank=True)
    clock_ahead_seconds = models.IntegerField(default=0)
    token_generation = models.IntegerField(default=0)
    faults = models.JSONField(default=dict)
    fault_draws = models.IntegerField(default=0)

    @property
    def newest_tool(self) -> "Tool | None":
        return self.tools.filter(enabled=True).order_by("pk").last()


class Tool(models.Model):
    site = models.ForeignKey(Site, models.CASCADE, related_name="tools")
    name = models.TextField()
    client_id = models.CharField(max_length=40)
    deployment_id = models.CharField(max_length=60)
    login_url = models.TextField()
    jwks_url = models.TextField()
    target_url = models.TextField()
    redirect_urls = models.JSONField(default=list)
    placements = models.JSONField(default=dict)  # name -> {"url": ..., "custom": {...}}
    custom = models.JSONField(default=dict)
    scopes = models.JSONField(default=list)
    privacy = models.CharField(max_length=10, choices=Privacy)
    enabled = models.BooleanField(default=True)

    @property
    def sees_names(self) -> bool:
        return (self.site.privacy or self.privacy) in (Privacy.PUBLIC, Privacy.NAME_ONLY)

    @property
    def sees_email(self) -> bool:
        return (self.site.privacy or self.privacy) in (Privacy.PUBLIC, Privacy.EMAIL_ONLY)


class Person(models.Model):
    site = models.ForeignKey(Site, models.CASCADE, related_name="people")
    lti_id = models.CharField(max_length=40)
    name = models.TextField()
    email = models.TextField()
    locale = models.CharField(max_length=10, default="en")  # as the site's dialect spells it
    simulated = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["site", "lti_id"], name="sandbox_one_person")
        ]

    @property
    def username(self) -> str:
        return self.email.partition("@")[0]


class Course(models.Model):
    site = models.ForeignKey(Site, models.CASCADE, related_name="courses")
    lti_id = models.CharField(max_length=40)
    title = models.TextField()
    label = models.TextField()
    history = models.JSONField(default=list)  # the courses it was copied from, newest first
    # Set when the tool is installed in this course alone, as Canvas allows.
    deployment_id = models.CharField(max_length=60, blank=True)
    published = models.BooleanField(default=True)
    concluded = models.BooleanField(default=False)


class Enrolment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    person = models.ForeignKey(Person, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=12, choices=Role)
    suspended = models.BooleanField(default=False)
    groups = models.JSONField(default=dict)  # names by numeric id; Canvas calls them sections

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["course", "person"], name="sandbox_one_enrolment")
        ]

    @property
    def is_staff(self) -> bool:
        return self.role in (Role.TEACHER, Role.ASSISTANT)

    @property
    def is_graded(self) -> bool:
        return self.role in (Role.STUDENT, Role.STUDENT_VIEW)


class Activity(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="activities")
    tool = models.ForeignKey(Tool, models.CASCADE)
    lti_id = models.CharField(max_length=40)
    title = models.TextField()
    text = models.TextField(blank=True)
    url = models.TextField(blank=True)
    custom = models.JSONField(default=dict)
    published = models.BooleanField(default=True)
    # Moodle has no course navigation, so a plain link stands behind "Open the tool".
    is_front_door = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True)
    allowed_attempts = models.IntegerField(null=True)

    class Meta:
        ordering = ["pk"]


class Column(models.Model):
    """A line item. `is_own` marks the one that was made with its activity."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="columns")
    tool = models.ForeignKey(Tool, models.CASCADE)
    activity = models.ForeignKey(Activity, models.CASCADE, null=True, related_name="columns")
    is_own = models.BooleanField(default=False)
    made_by_service = models.BooleanField(default=False)
    label = models.TextField()
    maximum = models.FloatField()
    tag = models.TextField(blank=True)
    resource_id = models.TextField(blank=True)
    review = models.JSONField(null=True)  # the line item's submissionReview

    class Meta:
        ordering = ["pk"]


class Grade(models.Model):
    column = models.ForeignKey(Column, models.CASCADE, related_name="grades")
    person = models.ForeignKey(Person, models.CASCADE, related_name="grades")
    score = models.FloatField(null=True)
    comments = models.JSONField(default=list)
    stamped_at = models.DateTimeField(null=True)
    edited = models.BooleanField(default=False)  # the score shown is a teacher's
    locked = models.BooleanField(default=False)
    # Canvas keeps a submission, and an AGS result that can differ from the gradebook.
    attempts = models.IntegerField(default=0)
    submitted_at = models.DateTimeField(null=True)
    submission_url = models.TextField(blank=True)
    result = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["column", "person"], name="sandbox_one_grade")
        ]

    @property
    def late(self) -> bool:
        due_at = self.column.activity.due_at if self.column.activity else None
        return bool(due_at and self.submitted_at and self.submitted_at > due_at)


class Ticket(models.Model):
    """Something that works once: a launch's message hint, or a registration token."""

    key = models.CharField(max_length=64, primary_key=True)
    site = models.ForeignKey(Site, models.CASCADE)
    purpose = models.CharField(max_length=12)
    data = models.JSONField(default=dict)


class Call(models.Model):
    """One request from a tool to the token endpoint or a service."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="calls")
    kind = models.CharField(max_length=12)  # such as token, roster, lineitem, score, api or file
    method = models.CharField(max_length=10)
    path = models.TextField()
    body = models.TextField(blank=True)
    status = models.IntegerField()
    fault = models.CharField(max_length=12, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

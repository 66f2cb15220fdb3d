import uuid

from django.db import models

from foke_lti.courses.models import Course, Member, Question


def _unguessable_path(_upload: "Upload", _name: str) -> str:
    return f"uploads/{uuid.uuid4().hex}"


class Upload(models.Model):
    """A file on its way into a course. The file itself is deleted when it has arrived."""

    class State(models.TextChoices):
        READING = "reading"
        READY = "ready"  # its lessons, questions and rubrics wait for the teacher
        ADDING = "adding"
        MATCHING = "matching"  # its results wait for the teacher
        RECORDING = "recording"
        ADDED = "added"
        BROKEN = "broken"

    BUSY = (State.READING, State.ADDING, State.RECORDING)

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    name = models.TextField()
    file = models.FileField(upload_to=_unguessable_path)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    uploaded_at = models.DateTimeField(auto_now_add=True)
    tries = models.PositiveIntegerField(default=0)  # at its present step
    problem = models.TextField(default="")
    preview = models.JSONField(default=dict)
    outlines = models.JSONField(default=list)  # the students and questions of each report
    hidden = models.BooleanField(default=True)  # from students, for its results
    time_zone = models.CharField(max_length=64, default="")  # of times that name none
    outcome = models.JSONField(default=dict)  # what became of its results


class StudentMatch(models.Model):
    """A teacher's word on who someone in a report is."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="student_matches")
    digest = models.CharField(max_length=64)  # of what the report says of them
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "digest"], name="one_student_match")
        ]


class ItemMatch(models.Model):
    """A teacher's word on a report's question or column: what it is, or to leave it out."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="item_matches")
    scope = models.CharField(max_length=255)  # the report's title, since every quiz has a "Q. 1"
    digest = models.CharField(max_length=64)
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    keep = models.BooleanField(default=False)  # as an activity of its own, if it is no question
    out_of = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "scope", "digest"], name="one_item_match")
        ]

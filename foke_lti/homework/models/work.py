"""What a student writes."""

from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy

from foke_core.assessment.values import Run
from foke_lti.courses.models import Member
from foke_lti.homework.models.setting import Homework
from foke_lti.tutor.models import Prompt

SURE = 0.25  # the most doubt of a suggestion that is called sure
CONFIDENCE = {
    "unsure": pgettext_lazy("of one's answer", "Not sure"),
    "fairly": pgettext_lazy("of one's answer", "Fairly sure"),
    "sure": pgettext_lazy("of one's answer", "Sure"),
}


class Draft(models.Model):
    homework = models.ForeignKey(Homework, models.CASCADE, related_name="drafts")
    member = models.ForeignKey(Member, models.CASCADE, related_name="drafts")
    text = models.TextField(default="")
    self_assessment = models.JSONField(default=dict)
    saved_at = models.DateTimeField(default=timezone.now)
    # The page that saved it, and a count of changes, so that a stale tab overwrites nothing.
    page = models.CharField(max_length=32, default="")
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["homework", "member"], name="one_homework_draft")
        ]


class Submission(models.Model):
    """A frozen copy: of what was handed in, or of a draft that was sent only for feedback."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="submissions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="submissions")
    handed_in = models.BooleanField(default=True)
    current = models.BooleanField(default=False)  # the last that they handed in
    submitted_at = models.DateTimeField(default=timezone.now)
    text = models.TextField()  # what was typed, and then the words of its files
    unread = models.BooleanField(default=False)  # a worker has still to read its files
    problem = models.TextField(default="")  # with a file
    digest = models.CharField(max_length=64, default="")  # of the text and the files as they came
    self_assessment = models.JSONField(default=dict)

    # As the LMS has it, if it was pulled.
    lms_stamp = models.CharField(max_length=64, default="")
    lms_attempt = models.IntegerField(default=0)
    lms_late = models.BooleanField(null=True)

    # From workers, and fit for its student.
    feedback = models.JSONField(null=True)
    wording = models.TextField(default="")  # the LLM's, for this student
    prompt = models.ForeignKey(Prompt, models.SET_NULL, null=True, related_name="+")
    # From workers, for teachers.
    llm = models.TextField(default="")  # the model and template that added to the feedback
    reading = models.JSONField(null=True)
    run = models.JSONField(null=True)  # of the visible tests, and once handed in of the hidden too
    faults = models.PositiveIntegerField(default=0)  # of the runner, in a row
    suggestion = models.JSONField(null=True)
    doubt = models.FloatField(default=1)
    teaches = models.PositiveIntegerField(null=True)  # its place among those to mark first
    group = models.BigIntegerField(null=True)  # shared by similar short answers

    put_off_at = models.DateTimeField(null=True)
    mark = models.OneToOneField("homework.Mark", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["homework", "member"], condition=models.Q(current=True), name="one_current"
            )
        ]

    @property
    def receipt(self) -> str:
        return f"{self.id}-{self.digest[:8].upper()}"

    @property
    def sure(self) -> bool:
        """Never of an essay, where doubt hardly tells the poor suggestions from the good."""
        return self.doubt <= SURE and self.homework.kind != Homework.Kind.ESSAY

    @property
    def reasons(self) -> list[str]:
        """For its suggestion, or for the lack of one."""
        return [gettext(reason) for reason in (self.suggestion or {}).get("reasons", [])]

    def own_level(self, criterion: str) -> str:
        """What its student chose for the criterion."""
        chosen = self.self_assessment.get("levels", {}).get(criterion, "")
        return str(CONFIDENCE.get(chosen, chosen))

    @cached_property
    def tested(self) -> Run | None:
        return Run.model_validate(self.run) if self.run else None


class Attachment(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="attachments")
    name = models.TextField()
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

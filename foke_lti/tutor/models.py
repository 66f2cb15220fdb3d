from functools import cached_property

from django.db import models
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from foke_core.content.document import Document
from foke_core.tutoring.prompts import SLOTS, Parts
from foke_lti.courses.models import Concept, Course, Lesson, Member
from foke_lti.learning.models import Evidence
from foke_lti.lms.models import Institution

USUAL_NAME = gettext_noop("Ask the course")


class SharedTree(models.Model):
    """Material that an admin shares with every course of the institution."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="shared_trees")
    name = models.TextField()  # the file's
    upload = models.BinaryField(null=True)  # until a worker has read it
    language = models.CharField(max_length=10, default="en")  # the uploader's
    problem = models.TextField(default="")  # with the latest upload
    title = models.TextField(default="")
    content = models.JSONField(null=True)
    is_catalogue = models.BooleanField(default=False)
    catalogue = models.JSONField(default=list)  # a course for each section
    digest = models.CharField(max_length=64, default="")

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["institution", "name"], name="one_shared_tree")
        ]

    @property
    def source(self) -> str:
        """Its name among a tutor's documents, which no lesson's file can have."""
        return f"/shared/{self.id}"

    @cached_property
    def document(self) -> Document:
        return Document.model_validate((self.content or {}) | {"name": self.source})


class Tutor(models.Model):
    class Help(models.TextChoices):
        POINT = "point", _("Say where to read, and give one hint")
        QUOTE = "quote", _("Quote the lessons, and give every hint")
        EXPLAIN = "explain", _("Explain, quote the lessons, and give every hint")

    course = models.ForeignKey(Course, models.CASCADE, related_name="tutors")
    key = models.CharField(max_length=64)
    name = models.CharField(max_length=80)
    instructions = models.TextField(default="")
    every_lesson = models.BooleanField(default=True)  # also those that are added later
    lessons = models.ManyToManyField(Lesson, related_name="+")
    unshared = models.JSONField(default=list)  # names of shared trees that it leaves out
    help = models.CharField(max_length=10, choices=Help, default=Help.EXPLAIN)
    daily_limit = models.PositiveSmallIntegerField(default=50)  # questions from each student
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_tutor")]

    @property
    def label(self) -> str:
        return gettext(self.name) if self.name == USUAL_NAME else self.name


class Template(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="templates")
    purpose = models.CharField(max_length=10)
    name = models.CharField(max_length=80)
    goal = models.TextField()
    explanation = models.TextField()
    feedback = models.TextField()
    in_use = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["course", "purpose", "name"], name="one_template")
        ]

    @property
    def parts(self) -> Parts:
        return Parts(goal=self.goal, explanation=self.explanation, feedback=self.feedback)


class Prompt(models.Model):
    """One use of a template, and what came of it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="prompts")
    # Null once the template has been reworded, since the rewards were another wording's.
    template = models.ForeignKey(Template, models.SET_NULL, null=True, related_name="prompts")
    name = models.CharField(max_length=80)  # the template's
    concept = models.TextField(default="")  # a key
    facts = models.JSONField()  # by slot, those that the template used
    filled = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)
    rating = models.FloatField(null=True)
    success = models.FloatField(null=True)  # of their next unaided answers on the concept
    # False until success is known or past hope; null while no reply has come of it.
    settled = models.BooleanField(null=True, db_index=True)

    @property
    def parts(self) -> Parts:
        return Parts.model_validate(self.filled)

    @property
    def labelled_facts(self) -> list[tuple[str, str]]:
        return [
            (gettext(label), self.facts[slot])
            for slot, label in SLOTS.items()
            if slot in self.facts
        ]


class Conversation(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="conversations")
    tutor = models.ForeignKey(Tutor, models.CASCADE, related_name="conversations")
    key = models.CharField(max_length=100, default="")  # empty unless it is about feedback
    title = models.TextField(default="")
    feedback = models.TextField(default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "tutor", "key"], name="one_conversation")
        ]


class Exchange(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="exchanges")
    question = models.TextField()
    is_goal = models.BooleanField(default=False)  # for which the student wants courses
    asked_at = models.DateTimeField(auto_now_add=True)
    finding = models.JSONField(null=True)  # null until a worker has searched
    courses = models.JSONField(default=list)  # suggested from the catalogue
    concept = models.TextField(default="")  # a key
    prompt = models.OneToOneField(Prompt, models.SET_NULL, null=True, related_name="exchange")
    claims = models.JSONField(default=list)  # the LLM's sentences, as each passes the checks
    writing_until = models.DateTimeField(null=True)  # when the page stops waiting for them
    helpful = models.BooleanField(null=True)
    report = models.TextField(null=True)  # noqa: DJ001  (a report may give no reason)
    report_read = models.BooleanField(default=False)


class Hints(models.Model):
    """For one showing of a question, by its first try."""

    evidence = models.OneToOneField(Evidence, models.CASCADE, related_name="ladder")
    steps = models.JSONField(null=True)  # null until a worker has made them
    asked = models.PositiveSmallIntegerField(default=0)


class Draft(models.Model):
    class Kind(models.TextChoices):
        SUMMARY = "summary", _("Summary")
        EXAMPLE = "example", _("Worked example")
        QUESTION = "question", _("Practice question")

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="drafts")
    kind = models.CharField(max_length=10, choices=Kind)
    approved = models.BooleanField(default=False)
    text = models.TextField(default="")  # Markdown
    choices = models.JSONField(default=list)  # of a question, the right one first
    origin = models.TextField(default="")  # who or what wrote it

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["concept", "kind"], name="one_draft")]

    @property
    def where_from(self) -> str:
        return self.origin and gettext(self.origin)

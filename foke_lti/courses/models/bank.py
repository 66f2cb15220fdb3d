from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy

from foke_core.content.question import Question as Content
from foke_lti.courses.models.changes import Watched
from foke_lti.courses.models.forest import Concept
from foke_lti.courses.models.people import Course


class Question(Watched):
    """Anything that a result can be about: a question, or a whole activity such as a homework."""

    UNWATCHED = frozenset({"analysed", "analysis", "analysed_by", "llm_failures"})

    course = models.ForeignKey(Course, models.CASCADE, related_name="questions")
    key = models.TextField()
    name = models.TextField()
    # Null only between the two inserts that create a question.
    version = models.ForeignKey("QuestionVersion", models.SET_NULL, null=True, related_name="+")
    is_activity = models.BooleanField(default=False)
    answerable = models.BooleanField(default=False)  # in FOKE's practice
    is_open = models.BooleanField(default=False)
    confirmed = models.BooleanField(default=False)  # a teacher chose its tags
    accepted = models.BooleanField(default=False)  # a teacher took its proposed tags unseen
    candidates = models.JSONField(default=list)  # concept keys, likeliest first
    confidence = models.FloatField(null=True)  # of the first proposed tag; null until it is tagged
    analysed = models.BooleanField(default=False)  # the LLM has read this version
    analysis = models.JSONField(null=True)  # what the LLM said, if that was usable
    analysed_by = models.TextField(default="")  # the model and prompt version
    llm_failures = models.PositiveIntegerField(default=0)
    # What was proposed when a teacher first chose its tags, and whether they kept it.
    offered = models.TextField(default="")
    offered_confidence = models.FloatField(null=True)
    agreed = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_question")]

    @property
    def content(self) -> Content:
        assert self.version is not None
        return self.version.question_content


class QuestionVersion(models.Model):
    """Never changed, so that evidence keeps meaning what it meant."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    content = models.JSONField()
    digest = models.CharField(max_length=64)

    @cached_property
    def question_content(self) -> Content:
        return Content.model_validate(self.content)


class Tag(Watched):
    OWNER = "concept"

    class Source(models.TextChoices):
        ENCODER = "encoder", gettext_lazy("Proposed from its wording")
        LLM = "llm", gettext_lazy("Proposed after AI review")
        TEACHER = "teacher", gettext_lazy("Chosen by a teacher")

    question = models.ForeignKey(Question, models.CASCADE, related_name="tags")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="tags")
    source = models.CharField(max_length=10, choices=Source)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["question", "concept"], name="one_tag")]

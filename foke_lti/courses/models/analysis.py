"""What models have worked out about a course's questions."""

from django.db import models

from foke_lti.courses.models.bank import Question
from foke_lti.courses.models.changes import Watched
from foke_lti.courses.models.people import Course


class Insight(Watched):
    """Derived from the bank and its tags, and rebuilt at will."""

    OWNER = "question"

    question = models.OneToOneField(Question, models.CASCADE, related_name="insight")
    vector = models.BinaryField()  # trained; see `courses.vectors.stored_vectors`
    similar = models.JSONField()  # the keys of the questions most like it
    steps = models.JSONField()  # of its solution: text, concept keys, and skills not on the map


class CachedAnalysis(models.Model):
    """An LLM's reply. Any course of the institution may reuse it while this course exists."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="cached_analyses")
    digest = models.CharField(max_length=64, db_index=True)  # of model, prompt version and question
    analysis = models.JSONField(null=True)  # null if it was unusable


class LlmBatch(models.Model):
    """The log of what an LLM was asked, from which the course's budget is counted."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="llm_batches")
    model = models.TextField()
    prompt_version = models.CharField(max_length=20)
    questions = models.PositiveIntegerField()
    unusable = models.PositiveIntegerField()
    seconds = models.FloatField()
    at = models.DateTimeField(auto_now_add=True)

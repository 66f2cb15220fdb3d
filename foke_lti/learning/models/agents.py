from django.db import models

from foke_core.support.weights import Weights
from foke_lti.courses.models import Concept, Course, Member


class SupportAgent(models.Model):
    """Chooses the kind of help on one tree of the map. The one with no topic starts new topics."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="support_agents")
    topic = models.OneToOneField(Concept, models.CASCADE, null=True, related_name="+")
    policy = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["course"], condition=models.Q(topic=None), name="one_shared_agent"
            )
        ]


class FixedSupport(models.Model):
    """The weights that a teacher has set for a topic, by name. The agent chooses the others."""

    topic = models.OneToOneField(Concept, models.CASCADE, related_name="+")
    weights = models.JSONField()


class SupportDecision(models.Model):
    """The help chosen for a student on a concept, for one sitting."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="support_decisions")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()  # among the member's on this concept
    state = models.JSONField()
    action = models.JSONField()
    probability = models.FloatField()  # a density, over the weights that the teacher left free
    made_at = models.DateTimeField()
    helpful = models.BooleanField(null=True)
    frustrated_at = models.DateTimeField(null=True)
    reward = models.FloatField(null=True)
    settled = models.BooleanField(default=False)  # no later answer can change the reward

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "concept", "number"], name="one_decision")
        ]

    @property
    def weights(self) -> Weights:
        return Weights(*self.action)


class CourseSequencer(models.Model):
    """What ranks the course's readings, and how each candidate did on held-back feedback."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="sequencer")
    readings = models.JSONField()  # concept ids, in the order of the model's rows
    serving = models.CharField(max_length=10)
    model = models.BinaryField()
    trial = models.JSONField()
    basis = models.CharField(max_length=64)  # a digest of the readings and the feedback
    fitted_at = models.DateTimeField(auto_now=True)

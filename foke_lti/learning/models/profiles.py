from django.db import models
from django.utils.translation import gettext_lazy

from foke_lti.courses.models import Concept, Member
from foke_lti.prepared import Prepared


class Profile(models.Model):
    """What a student has chosen to say about themselves. All of it is optional."""

    class Goal(models.TextChoices):
        EXAM = "exam", gettext_lazy("Prepare for an exam")
        TOPIC = "topic", gettext_lazy("Get good at certain topics")
        CATCH_UP = "catch-up", gettext_lazy("Catch up with the class")

    class Preference(models.TextChoices):
        VISUALS = "visuals", gettext_lazy("Pictures and diagrams")
        EXAMPLES = "examples", gettext_lazy("Worked examples")
        PRACTICE = "practice", gettext_lazy("More questions to try")
        GUIDANCE = "guidance", gettext_lazy("Step-by-step guidance")
        ENCOURAGEMENT = "encouragement", gettext_lazy("Encouragement")

    member = models.OneToOneField(Member, models.CASCADE, related_name="profile")
    goal = models.CharField(max_length=10, choices=Goal, default="")
    topics = models.ManyToManyField(Concept, related_name="+")  # of the goal, each with its parts
    goal_date = models.DateField(null=True)
    interests = models.TextField(default="")
    preferences = models.JSONField(default=list)  # values of `Preference`
    compared = models.BooleanField(default=True)  # with classmates, to find similar learners

    @classmethod
    def of(cls, member: Member) -> "Profile":
        """Theirs, or an empty one that is not saved."""
        return _saved.first(member.id) or cls(member=member)

    def topic_ids(self) -> list[int]:
        return list(self.topics.values_list("id", flat=True)) if self.pk else []


@Prepared
def _saved(member_id: int) -> models.QuerySet[Profile]:
    return Profile.objects.filter(member=member_id)


class Likeness(models.Model):
    """One of the classmates who are most like a member. No page ever names them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="likenesses")
    other = models.ForeignKey(Member, models.CASCADE, related_name="+")
    rank = models.PositiveSmallIntegerField()  # 0 for the most alike


class Portrait(models.Model):
    """What the embedding made of a member's profile. Rebuilt at will."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="portrait")
    attention = models.JSONField()  # the weights on attributes, behaviour and trajectory

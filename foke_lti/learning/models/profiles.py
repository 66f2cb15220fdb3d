from django.db import models

from foke_lti.courses.models import Concept, Member


class Profile(models.Model):
    """What a student has chosen to say about themselves. All of it is optional."""

    class Goal(models.TextChoices):
        EXAM = "exam", "Prepare for an exam"
        TOPIC = "topic", "Get good at certain topics"
        CATCH_UP = "catch-up", "Catch up with the class"

    class Preference(models.TextChoices):
        VISUALS = "visuals", "Pictures and diagrams"
        EXAMPLES = "examples", "Worked examples"
        PRACTICE = "practice", "More questions to try"
        GUIDANCE = "guidance", "Step-by-step guidance"
        ENCOURAGEMENT = "encouragement", "Encouragement"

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
        return cls.objects.filter(member=member).first() or cls(member=member)

    def topic_ids(self) -> list[int]:
        return list(self.topics.values_list("id", flat=True)) if self.pk else []


class Likeness(models.Model):
    """One of the classmates who are most like a member. No page ever names them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="likenesses")
    other = models.ForeignKey(Member, models.CASCADE, related_name="+")
    rank = models.PositiveSmallIntegerField()  # 0 for the most alike


class Portrait(models.Model):
    """What the embedding made of a member's profile. Rebuilt at will."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="portrait")
    attention = models.JSONField()  # the weights on attributes, behaviour and trajectory

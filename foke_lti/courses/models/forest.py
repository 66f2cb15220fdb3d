"""The course's map. Its JSON fields name concepts by key, so they hold in a copy of the course."""

from django.db import models

from foke_lti.courses.models.changes import Watched, WatchedRows
from foke_lti.courses.models.material import Lesson
from foke_lti.courses.models.people import Course


class OnTheMap(models.Manager["Concept"]):
    def get_queryset(self) -> models.QuerySet["Concept"]:
        return WatchedRows(self.model, using=self._db).filter(removed=False)


class Concept(Watched):
    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    key = models.TextField()  # outlasts a rebuild
    name = models.TextField()
    definition = models.TextField(default="")
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="children")
    position = models.PositiveIntegerField(default=0)
    sources = models.JSONField(default=list)
    resources = models.JSONField(default=list)
    # Where a student is sent to read: the first of the sources.
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="concepts")
    section = models.PositiveIntegerField(default=0)
    # A teacher has used it, so it stays even when the material no longer has it.
    kept = models.BooleanField(default=False)
    origin = models.TextField(default="")  # its id in the engine's forest
    found_as = models.TextField(default="")  # what the engine calls it, under which root
    edited = models.JSONField(default=list)  # the fields that a teacher set
    # The row of a concept that leaves the map is only hidden, so all that points to it is kept.
    removed = models.BooleanField(default=False)

    objects = OnTheMap()  # type: ignore[misc]
    with_removed = WatchedRows.as_manager()  # noqa: DJ012

    class Meta:
        base_manager_name = "with_removed"
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_concept")]


class Prerequisite(Watched):
    OWNER = "after"

    before = models.ForeignKey(Concept, models.CASCADE, related_name="leads_to")
    after = models.ForeignKey(Concept, models.CASCADE, related_name="needs")
    confidence = models.FloatField()
    reason = models.TextField()
    by_teacher = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["before", "after"], name="one_prerequisite")]


class Related(Watched):
    """Two concepts on a like subject. `first` is the one with the lesser key."""

    OWNER = "first"

    first = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    second = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    similarity = models.FloatField()
    by_teacher = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_related")]


class MapState(models.Model):
    """What the material says, and what the teacher has said no to. Proposals follow from both."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="map_state")
    built = models.JSONField(default=dict)  # the engine's latest forest
    headings = models.JSONField(default=dict)  # of each lesson's sections, at that time
    material = models.CharField(max_length=64, default="")  # a digest of those lessons
    questions_seen = models.PositiveIntegerField(default=0)  # by a forest made without lessons
    deleted = models.JSONField(default=list)  # concepts that were deleted, merged or declined
    refused = models.JSONField(default=list)  # links and changes that were removed or declined
    suggested = models.JSONField(default=list)  # prerequisites, from students' answers
    edited = models.BooleanField(default=False)
    proposals = models.PositiveIntegerField(default=0)  # how many are waiting
    revision = models.PositiveIntegerField(default=0)


class MapEdit(models.Model):
    """What it takes to undo one edit. It names rows by id, so a copy of the course has none."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="map_edits")
    summary = models.TextField()
    before = models.BinaryField()  # the whole map, compressed
    effects = models.JSONField()  # on tags, and on other rows that point to concepts

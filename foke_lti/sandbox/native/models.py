from django.db import models


class Access(models.Model):
    """What a site's admin has set up for a connector. The lists name what they left out."""

    site = models.OneToOneField("sandbox.Site", models.CASCADE, related_name="access")
    secret = models.CharField(max_length=64)  # Moodle's token, or the secret of Canvas's API key
    lacks = models.JSONField(default=list)  # functions, capabilities or scopes
    moodle_5 = models.BooleanField(default=False)
    allows_includes = models.BooleanField(default=True)
    refresh_token = models.CharField(max_length=64, blank=True)
    access_token = models.CharField(max_length=64, blank=True)
    scopes = models.JSONField(default=list)  # those that were consented to


class Item(models.Model):
    class Kind(models.TextChoices):
        QUIZ = "quiz"
        NEW_QUIZ = "new_quiz"  # Canvas only
        ASSIGNMENT = "assignment"
        COLUMN = "column"  # marked by hand in the gradebook
        PAGE = "page"
        FILE = "file"

    course = models.ForeignKey("sandbox.Course", models.CASCADE, related_name="items")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    text = models.TextField(blank=True)  # HTML
    data = models.BinaryField(default=b"")
    maximum = models.FloatField(default=10)
    published = models.BooleanField(default=True)
    opens_at = models.DateTimeField(null=True)
    shows_marks = models.BooleanField(default=True)  # for each question of a quiz
    due_at = models.DateTimeField(null=True)
    anonymous = models.BooleanField(default=False)
    rubric = models.JSONField(default=dict)  # for each criterion, its levels' points by name
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]

    @property
    def is_graded(self) -> bool:
        return self.kind not in (self.Kind.PAGE, self.Kind.FILE)


class Question(models.Model):
    """A single choice, worth one point."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="questions")
    text = models.TextField()
    choices = models.JSONField()
    right = models.TextField()
    drawn = models.BooleanField(default=False)  # at random from a bank, for some students

    class Meta:
        ordering = ["pk"]


class Standing(models.Model):
    """One student's grade in one item, with their attempts if it is a quiz."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="standings")
    person = models.ForeignKey("sandbox.Person", models.CASCADE, related_name="+")
    score = models.FloatField(null=True)
    text = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    submitted_at = models.DateTimeField(null=True)
    graded_at = models.DateTimeField(null=True)
    # An assignment's.
    attempt = models.IntegerField(default=0)  # how often work was handed in
    file_name = models.TextField(blank=True)
    file = models.BinaryField(default=b"")
    comments = models.JSONField(default=list)
    by_connector = models.BooleanField(default=False)  # it gave the grade
    extended = models.BooleanField(default=False)  # in Moodle, past the due date
    override = models.FloatField(null=True)  # in Moodle's gradebook

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "person"], name="sandbox_one_standing")
        ]


class Attempt(models.Model):
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="attempts")
    number = models.IntegerField()
    answers = models.JSONField()  # a question's id, the choice or "", and its points
    finished_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]

    @property
    def points(self) -> float:
        return sum(points for _, _, points in self.answers)

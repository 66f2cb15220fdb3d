from django.db import models


class OwedJob(models.Model):
    """One job that is owed for one object. The row is deleted when the job has been done."""

    name = models.CharField(max_length=200)
    subject = models.BigIntegerField()
    # Changes whenever the job is owed anew, so that a run which began earlier does not settle it.
    ticket = models.UUIDField()
    due_at = models.DateTimeField(db_index=True)
    woken_at = models.DateTimeField(null=True)
    in_bulk = models.BooleanField(default=False)  # nobody is waiting for it in particular
    leased_until = models.DateTimeField(null=True)
    holder = models.UUIDField(null=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "subject"], name="one_owed_job")]

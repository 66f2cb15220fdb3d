from django.db import models


class Heartbeat(models.Model):
    """A worker's or a scheduler's latest sign of life. It holds no work, and may be deleted."""

    id = models.UUIDField(primary_key=True)
    role = models.CharField(max_length=20)  # a queue's name, or "scheduler"
    host = models.TextField()
    # Of the settings that all of an installation's processes must share.
    digest = models.CharField(max_length=64)
    seen_at = models.DateTimeField()

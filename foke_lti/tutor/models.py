from django.db import models

from foke_lti.courses.models import Member


class Exchange(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="exchanges")
    question = models.TextField()
    asked_at = models.DateTimeField(auto_now_add=True)
    citations = models.JSONField(null=True)  # null until a worker has replied

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from foke_lti.jobs.lease import startable
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS, wake_bulk
from foke_lti.jobs.schedule import every

# How long a message may wait in the broker before it is taken to be lost.
PATIENCE = timedelta(seconds=30)


@every(seconds=5)
def sweep() -> None:
    """Wake the jobs that have fallen due, or whose message or worker was lost."""
    now = timezone.now()
    # Messages for a queue that has no worker would only pile up.
    names = [name for name in JOBS if JOBS[name].queue != "llm" or settings.FOKE_LLM != "off"]
    due = startable(OwedJob.objects.filter(name__in=names))
    in_bulk = due.filter(in_bulk=True).values_list("name", flat=True).distinct()
    for queue in {JOBS[name].queue for name in in_bulk}:
        wake_bulk(queue)
    asleep = due.filter(Q(woken_at=None) | Q(woken_at__lt=now - PATIENCE), in_bulk=False)
    for name in asleep.values_list("name", flat=True).distinct():
        subjects = list(
            asleep.filter(name=name).order_by("due_at").values_list("subject", flat=True)[:500]
        )
        JOBS[name].owed(*subjects).update(woken_at=now)
        JOBS[name].wake(subjects)

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from foke_lti.jobs.lease import startable
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS
from foke_lti.jobs.schedule import every

# How long a message may wait in the broker before it is taken to be lost.
PATIENCE = timedelta(seconds=30)


@every(seconds=5)
def sweep() -> None:
    """Wake the jobs that have fallen due, or whose message or worker was lost."""
    now = timezone.now()
    asleep = startable(OwedJob.objects.filter(Q(woken_at=None) | Q(woken_at__lt=now - PATIENCE)))
    for name in set(asleep.values_list("name", flat=True).distinct()) & JOBS.keys():
        subjects = list(
            asleep.filter(name=name).order_by("due_at").values_list("subject", flat=True)[:500]
        )
        JOBS[name].owed(*subjects).update(woken_at=now)
        JOBS[name].wake(subjects)

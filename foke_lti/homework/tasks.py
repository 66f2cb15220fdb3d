from django.conf import settings

from foke_core.assessment.code.testing import unavailable
from foke_lti.homework.feedback import owe_feedback, try_reference
from foke_lti.homework.models import Homework, Submission
from foke_lti.homework.releasing import pass_on_all
from foke_lti.jobs.schedule import every

__all__ = ["pass_on_all", "run_what_could_not"]


@every(seconds=600)
def run_what_could_not() -> None:
    """Code that was handed in while there was no runner is tested once there is one."""
    tasks = Homework.objects.filter(reference_run__state="unavailable")
    work = Submission.objects.filter(current=True, mark=None, run__state="unavailable")
    if (tasks.exists() or work.exists()) and not unavailable(settings.FOKE_RUNNER):
        try_reference.owe(*tasks.values_list("pk", flat=True))
        owe_feedback(work.exclude(homework__in=tasks))

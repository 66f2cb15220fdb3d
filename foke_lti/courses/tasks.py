from django.utils import timezone

from foke_lti.courses.annotation import analyse_course, study_course, tag_course
from foke_lti.courses.editions import fold_changes
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Unsent, Visit
from foke_lti.courses.vectors import with_outdated_encoder
from foke_lti.jobs.schedule import every

__all__ = ["analyse_course", "build_map", "forget_visits", "study_course", "tag_course"]

every(seconds=60)(fold_changes)


@every(seconds=600)
def follow_encoder_setting() -> None:
    ids = with_outdated_encoder()
    # Owing one again would cut short its wait after a failure.
    build_map.owe(*set(ids) - set(build_map.owed(*ids).values_list("subject", flat=True)))


@every(seconds=3600)
def forget_visits() -> None:
    Visit.objects.filter(expires_at__lt=timezone.now()).delete()
    Unsent.objects.filter(at__lt=timezone.now() - Unsent.KEPT_FOR).delete()

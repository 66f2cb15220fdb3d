from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from foke_lti.courses.models import Course
from foke_lti.integration.connectors.sync import IN_USE_FOR, sync_due_courses
from foke_lti.integration.copying.content import make_copy
from foke_lti.integration.members import sync_roster
from foke_lti.integration.uploads.intake import advance_upload
from foke_lti.jobs.schedule import every
from foke_lti.lms.holds import NOT_A_STUDENT

__all__ = ["advance_upload", "make_copy", "sync_rosters"]

ROSTER_INTERVAL = timedelta(hours=12)

every(seconds=30)(sync_due_courses)


@every(seconds=900)
def sync_rosters() -> None:
    now = timezone.now()
    due = Course.objects.filter(
        launched_on__gte=now.date() - IN_USE_FOR, roster_tried_at__lt=now - ROSTER_INTERVAL
    )
    # The LMS has refused a mark for someone whom the last roster still listed.
    doubted = Course.objects.filter(
        context__columns__deliveries__code=NOT_A_STUDENT.code,
        context__columns__deliveries__posted_at__gt=F("roster_tried_at"),
    )
    sync_roster.owe(*due.values_list("id", flat=True), *doubted.values_list("id", flat=True))

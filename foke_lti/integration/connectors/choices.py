"""What a teacher decides about the course's feed."""

from django.db import transaction
from django.db.models import QuerySet

from foke_lti.courses.models import Course
from foke_lti.integration.connectors.activities import recheck, update_links
from foke_lti.integration.connectors.deriving import derive_outdated
from foke_lti.integration.connectors.sync import sync_course
from foke_lti.integration.models import Feed, PulledActivity, PulledWork
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.lms.native import STALE


@transaction.atomic
def sync_now(course: Course) -> None:
    """Switch the feed on if need be, and look also for work that leaves no sign."""
    Feed.objects.update_or_create(course=course, defaults={"is_on": True, "audited_at": None})
    sync_course.owe(course.id)


@transaction.atomic
def read_everything(course: Course) -> None:
    recheck(course.pulled_activities.all())
    course.pulled_files.exclude(problem="").update(stamp="")
    sync_now(course)


@transaction.atomic
def switch_off(course: Course, *, remove_results: bool) -> None:
    take_turn(course)
    Feed.objects.filter(course=course).update(is_on=False, problem="", notes=[])
    update_links(course)
    if remove_results:
        PulledWork.objects.filter(activity__course=course).update(attempts=[], stamp=STALE)
        course.pulled_activities.update(outdated=True)
        derive_outdated.owe(course.id)


@transaction.atomic
def use(course: Course, activities: QuerySet[PulledActivity], way: str) -> None:
    """`way` is "count", "offer" (to count, and to suggest it to everyone) or "leave"."""
    take_turn(course)
    if way == "leave":
        activities.update(left_out=True, outdated=True)
    elif back := list(activities.filter(left_out=True)):
        # The LMS may have hidden some of it meanwhile, so nothing counts until it is read again.
        PulledWork.objects.filter(activity__in=back).update(hidden=True, stamp=STALE)
        recheck(back)
        activities.update(left_out=False, outdated=True)
        sync_course.owe(course.id)
    activities.update(offered=way == "offer")
    update_links(course)
    derive_outdated.owe(course.id)

"""The pages that a visit starts from."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from foke_lti.courses.access import go, member_page, show, teacher_page
from foke_lti.courses.models import Role, Visit
from foke_lti.courses.progress import progress_of
from foke_lti.homework.assignments import to_mark
from foke_lti.integration.members import fetching_roster
from foke_lti.learning.models import Link
from foke_lti.learning.standing import class_standing
from foke_lti.lms.models import Delivery


@member_page
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    return go(visit.url("overview" if visit.role == Role.TEACHER else "path"))


@member_page
@require_POST
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Switch a teacher between their own pages and a student's."""
    if visit.launch_role == Role.TEACHER:
        visit.previewing = not visit.previewing
        visit.save(update_fields=["previewing"])
    return go(visit.root)


@teacher_page
def overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    held = Delivery.objects.filter(column__context=course.context, state=Delivery.State.HELD)
    progress = progress_of(course)
    placed = course.links.filter(kind=Link.Kind.PATH, is_open=True).exists()
    return show(
        request,
        visit,
        "integration/overview.html",
        progress=progress,
        placed=placed,
        set_up=placed and bool(progress.open_lessons or progress.open_questions),
        standing=class_standing(course),
        simulated=course.students().filter(is_simulated=True).count(),
        started=course.students().filter(path__done__gt=0).count(),
        to_mark=to_mark(course).count(),
        held=held.count(),
        first_roster=not course.roster_synced_at and fetching_roster(course),
    )

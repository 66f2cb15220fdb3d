"""Where a visit starts, in either role."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from foke_lti.courses.access import go, member_page
from foke_lti.courses.models import Role, Visit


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

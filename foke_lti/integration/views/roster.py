from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Role, Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.members import fetching_roster, sync_roster

PAGE_SIZE = 100


@teacher_page
def roster(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    if request.method == "POST":
        with transaction.atomic():
            # For an assistant who has become a student: only a teacher can tell that case apart.
            former = course.members.filter(id__in=ids_in(request.POST, "former_staff"))
            former = former.exclude(id=visit.member.id)
            former.update(launched_as_teacher=False)
            Visit.objects.filter(member__in=former, launch_role=Role.TEACHER).delete()
            sync_roster.owe(course.id)
        return go(request.path)
    members = course.members.order_by("-active", "-role", "name", "id")
    return show(
        request,
        visit,
        "integration/roster.html",
        page=Paginator(members, PAGE_SIZE).get_page(request.GET.get("page")),
        pending=fetching_roster(course),
    )

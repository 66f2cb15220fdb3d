from collections import defaultdict

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, go, groups_of, members_of, show
from foke_lti.courses.models import Role, Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.integration.members import fetching_roster, sync_roster

PAGE_SIZE = 100


@class_page
def roster(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    members = members_of(visit, filtered=True).order_by("-active", "-role", "name", "id")
    if wants_csv(request):
        groups = defaultdict(list)
        for member, name in groups_of(visit).values_list("members", "name"):
            groups[member].append(name)
        rows = ([m.label, m.email, m.role, m.active, "; ".join(groups[m.id])] for m in members)
        return as_csv(
            "people", [_("Name"), _("Email"), _("Role"), _("Enrolled"), _("Groups")], rows
        )
    if request.method == "POST":
        with transaction.atomic():
            # For an assistant who has become a student: only a teacher can tell that case apart.
            named = ids_in(request.POST, "former_staff") if visit.member.is_owner else []
            former = members_of(visit).filter(id__in=named)
            former = former.exclude(id=visit.member.id)
            former.update(launched_as_teacher=False)
            Visit.objects.filter(member__in=former, launch_role=Role.TEACHER).delete()
            sync_roster.owe(course.id)
        return go(request.path)
    members = members.prefetch_related(Prefetch("groups", groups_of(visit)))
    return show(
        request,
        visit,
        "integration/roster.html",
        page=Paginator(members, PAGE_SIZE).get_page(request.GET.get("page")),
        pending=fetching_roster(course),
    )

"""What has reached the LMS's gradebook, and what has not."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, go, members_of, show
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.integration.members import sync_roster
from foke_lti.learning.completion import SCORED, post_completion
from foke_lti.learning.links import set_open
from foke_lti.lms import outbox
from foke_lti.lms.dialects import dialect_of

PAGE_SIZE = 100


@class_page
def grades(request: HttpRequest, visit: Visit) -> HttpResponse:
    # Pulled homework is shown as the LMS shows it, and has its own deliveries.
    own = visit.course.links.filter(homework__source=None, by_assignment=False)
    links = own.select_related("column__context__registration")
    if request.method == "POST":
        if visit.member.limited:
            return show(request, visit, "courses/limited.html", 403)
        link = get_object_or_404(links, id__in=ids_in(request.POST, "link")[:1])
        if link.column and "retry" in request.POST:
            outbox.retry(link.column)
            sync_roster.owe(visit.course.id)
            visit.tell(_("FOKE is checking the gradebook and sending what is missing."))
        elif link.column and "create" in request.POST:
            outbox.create_in_lms(link.column)
            visit.tell(_("FOKE is adding the column to the gradebook."))
        elif "open" in request.POST or "close" in request.POST:
            set_open(link, is_open="open" in request.POST)
        return go(request.path)
    users = members_of(visit, filtered=True).values_list("user_id", flat=True)
    rows = [(link, outbox.summary(link.column, users) if link.column else None) for link in links]
    pending = any(summary and summary.waiting for _link, summary in rows)
    return show(request, visit, "integration/grades.html", rows=rows, pending=pending)


@class_page
def column(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    link = get_object_or_404(visit.course.links, id=link_id, column__isnull=False)
    assert link.column
    members = members_of(visit, filtered=True)
    deliveries = link.column.deliveries.filter(user_id__in=members.values("user_id"))
    deliveries = deliveries.order_by("-reason", "id")
    if wants_csv(request):
        by_user = {member.user_id: member for member in members}
        lines = (
            [
                by_user[d.user_id].label,
                by_user[d.user_id].email,
                d.score,
                d.lms_score,
                d.get_state_display(),
                d.explanation,
            ]
            for d in deliveries
        )
        header = [
            _("Student"),
            _("Email"),
            _("Score (0 to 1)"),
            _("In the gradebook"),
            _("State"),
            _("Reason"),
        ]
        return as_csv("grades", header, lines)
    if request.method == "POST":
        member = get_object_or_404(members, id__in=ids_in(request.POST, "resume")[:1])
        done = get_object_or_404(member.completions, link=link, link__kind__in=SCORED)
        post_completion(done, overrule=True)
        remedy = dialect_of(visit.course.context.registration).override_remedy
        sending = _("FOKE is sending {name}'s score again.").format(name=member.label)
        visit.tell(f"{sending} {remedy}")
        return go(request.get_full_path())
    page = Paginator(deliveries, PAGE_SIZE).get_page(request.GET.get("page"))
    members = members.filter(user_id__in=[delivery.user_id for delivery in page])
    by_user = {member.user_id: member for member in members}
    rows = [(by_user[delivery.user_id], delivery) for delivery in page]
    context: dict[str, Any] = {"page": page, "rows": rows, "resumable": link.kind in SCORED}
    return show(request, visit, "integration/column.html", link=link, **context)

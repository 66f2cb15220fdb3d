"""This week, its lists of students in full, and the inbox."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, show, students_of
from foke_lti.courses.models import Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.integration.members import fetching_roster
from foke_lti.integration.teaching.attention import TITLES, entries, lists_of
from foke_lti.integration.teaching.inbox import inbox_of
from foke_lti.integration.teaching.setup import Guide
from foke_lti.learning.models import Mastery
from foke_lti.learning.overall import concept_standings, to_reteach, trend
from foke_lti.learning.views.classroom import is_updating
from foke_lti.learning.views.reteaching import reteaching

FIRST_FEW, PAGE_SIZE = 5, 100


@class_page
def overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The set-up, until it is finished or there are answers to report on."""
    course, students = visit.course, students_of(visit)
    guide = None if visit.member.limited else Guide(course)
    context: dict[str, Any] = {
        "guide": guide,
        "progress": guide and progress_of(course),
        "size": students.count(),
        "first_roster": not course.roster_synced_at and fetching_roster(course),
    }
    has_answers = course.any_student_has(Mastery.objects.all())
    if guide and not guide.finished and not has_answers:
        return show(request, visit, "teaching/welcome.html", **context)
    standings = concept_standings(course, students)
    return show(
        request,
        visit,
        "teaching/week.html",
        pending=is_updating(request, visit) or context["first_roster"],
        trays=inbox_of(visit),
        standings=standings,
        week=trend(students)[-1:],
        cards=[
            {"row": row, **reteaching(row.concept, students, mistakes=1)}
            for row in to_reteach(standings)
        ],
        lists=[
            (kind, TITLES[kind], members.count(), entries(course, members[:FIRST_FEW]))
            for kind, members in lists_of(course, students).items()
        ],
        **context,
    )


@class_page
def attention(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    if kind not in TITLES:
        raise Http404
    members = lists_of(visit.course, students_of(visit))[kind]
    if wants_csv(request):
        rows = (
            [
                each.member.label,
                each.member.email,
                each.answers,
                each.active_at and timezone.localdate(each.active_at),
                "; ".join(concept.name for concept in each.stuck_on),
            ]
            for each in entries(visit.course, members)
        )
        header = [_("Student"), _("Email"), _("Answers"), _("Last active"), _("Stuck on")]
        return as_csv(kind, header, rows)
    page = Paginator(members, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"kind": kind, "title": TITLES[kind], "entries": entries(visit.course, page)}
    return show(request, visit, "teaching/attention.html", 200, page=page, **context)


@class_page
def inbox(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "teaching/inbox.html", trays=inbox_of(visit))

"""Where a verified launch lands."""

from dataclasses import asdict
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.access import enter, members_of, start_visit
from foke_lti.courses.models import Course, Role, Visit
from foke_lti.integration.copying.consent import suggest_by_link
from foke_lti.integration.members import note_launch, want_roster
from foke_lti.learning.links import address_of, set_open
from foke_lti.learning.models import LINK_PARAMETER, STUDENT_PARAMETER, Link
from foke_lti.lms import outbox
from foke_lti.lms.errors import Refusal
from foke_lti.lms.launch import launch_view
from foke_lti.lms.messages import Launch
from foke_lti.prepared import Prepared

ROSTER_FRESH_FOR = timedelta(minutes=15)


@launch_view
def arrive(request: HttpRequest, launch: Launch) -> HttpResponse:
    role = launch.person.role
    if role == Role.OBSERVER:
        raise Refusal(
            "not-a-member",
            _("FOKE is for this course's teachers and students, and the LMS lists you as neither."),
            _("If you should be one, ask the course's teacher to change your role."),
            status=403,
        )
    if launch.deep_link and role != Role.TEACHER:
        raise Refusal(
            "teachers-only",
            _("Only a teacher can add FOKE's links to a course."),
            _("Ask the course's teacher."),
            status=403,
        )
    member = note_launch(launch)
    if _roster_is_wanted(member.course, launch):
        want_roster(member.course)
    visit = start_visit(member, role, asdict(launch.deep_link) if launch.deep_link else None)
    return enter(request, visit, _first_page(visit, launch), cookies_work=launch.cookies_work)


def _roster_is_wanted(course: Course, launch: Launch) -> bool:
    if not launch.context.roster_url:
        return False
    if course.roster_tried_at is None:
        return True
    stale = timezone.now() - course.roster_tried_at > ROSTER_FRESH_FOR
    return launch.person.role == Role.TEACHER and (stale or bool(course.roster_error))


@Prepared
def _link(course: int, key: str) -> QuerySet[Link]:
    return Link.objects.select_related("column").filter(course=course, key=key)


def _first_page(visit: Visit, launch: Launch) -> str:
    if launch.deep_link:
        return visit.url("picker")
    teaching = visit.role == Role.TEACHER
    home = "overview" if teaching else "path"
    parameters = launch.custom | dict(parse_qsl(urlsplit(launch.target_url).query))
    # Anyone who can add a link can type its parameters, so they only choose within this course.
    key = parameters.get(LINK_PARAMETER, "").replace("\0", "")
    link = _link.first(visit.course.id, key) if key else None
    column = link.column if link and STUDENT_PARAMETER not in parameters else None
    if column and launch.line_item_url not in ("", column.line_item_url):
        outbox.note_line_item(launch.context, column.key, launch.line_item_url)

    if teaching and (student := launch.for_user or parameters.get(STUDENT_PARAMETER)):
        return _work_of(visit, link, student.replace("\0", "")) or visit.url(home)
    if teaching:
        if key and not link:
            suggest_by_link(visit.course, key)
        is_homework = link and link.kind == Link.Kind.HOMEWORK
        return visit.url("homework", link.id) if link and is_homework else visit.url(home)
    if link and link.opens_at_launch:
        set_open(link, is_open=True)
    if link and link.is_open:
        return address_of(visit, link)
    if key and not link:
        # As in a copied course whose content has not been brought along yet.
        visit.tell(_("Your teacher is still setting this activity up in FOKE. Try it again later."))
    elif key and key != Link.Kind.PATH:
        visit.tell(
            _("Your teacher has not opened that activity in FOKE. Here is your path instead.")
        )
    return visit.url(home)


def _work_of(visit: Visit, link: Link | None, user_id: str) -> str | None:
    if not (student := members_of(visit).filter(user_id=user_id).first()):
        unknown = _("That student has not used FOKE in this course.")
        visit.tell(
            _("That student is in none of your groups.") if visit.member.limited else unknown
        )
        return None
    if link and student.submissions.filter(homework=link.id, current=True).exists():
        return visit.url("submission", link.id, student.id)
    return visit.url("student", student.id)

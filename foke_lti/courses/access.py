"""The one way in. A view gets its `Visit` here, and finds objects only through `visit.course`.

A teacher's view finds people only through `members_of`.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec
from urllib.parse import quote
from uuid import UUID
from zoneinfo import available_timezones

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt

from foke_lti.courses.editions import hold_still, stamp_of
from foke_lti.courses.models import Group, Member, Role, Visit
from foke_lti.lms.cookies import frame_cookie, set_frame_cookie
from foke_lti.prepared import Prepared, insert

SECRET_HEADER = "Foke-Visit"
SECRET_FIELD = "visit_secret"
COOKIE = "foke-visit"
LIFETIME = timedelta(hours=12)
READING = ("GET", "HEAD")
# What visit.js says instead of leaving a page that may hold typed text. Percent-encoded.
REFUSAL_HEADER = "Foke-Refusal"
ENDED = gettext_lazy(
    "This visit has ended. Copy anything that you typed, then open FOKE from your course again."
)
MISSING = gettext_lazy(
    "This has been closed or removed, so nothing was saved. What you typed is still here."
)

_time_zones = cache(available_timezones)

P = ParamSpec("P")
Page = Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase]
View = Callable[..., Any]


def start_visit(member: Member, role: str, deep_link: dict[str, Any] | None = None) -> Visit:
    visit = Visit(
        member=member, launch_role=role, deep_link=deep_link, expires_at=timezone.now() + LIFETIME
    )
    insert(visit)
    return visit


def enter(request: HttpRequest, visit: Visit, address: str, *, cookies_work: bool) -> HttpResponse:
    """Hand a new visit's secret to the browser, and send it to its first page."""
    if cookies_work:
        response: HttpResponse = go(address)
    else:
        response = show(request, visit, "courses/enter.html", address=address)
    # Its path keeps the cookies of two visits apart. It only lets a page be reloaded.
    set_frame_cookie(
        response, COOKIE, visit.secret, path=visit.root, max_age=int(LIFETIME.total_seconds())
    )
    return response


def show(
    request: HttpRequest, visit: Visit, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, template, {"visit": visit, **context}, status=status)


def go(address: str) -> HttpResponse:
    return HttpResponseRedirect(address, status=303)


def refusal(response: HttpResponse, sentence: object) -> HttpResponse:
    response[REFUSAL_HEADER] = quote(str(sentence), safe=" ,")
    return response


def teacher_page(page: Page[P]) -> View:
    """It may bear on the whole course, so an assistant who is limited to groups is refused."""
    return _guard(page, [Role.TEACHER], if_limited=())


def material_page(page: Page[P]) -> View:
    """It shows nobody's work. A limited assistant may read it, and change nothing."""
    return _guard(page, [Role.TEACHER], if_limited=READING)


def class_page(page: Page[P]) -> View:
    """It finds people only through `members_of`, so a limited assistant may use it."""
    return _guard(page, [Role.TEACHER])


def student_page(page: Page[P]) -> View:
    return _guard(page, [Role.STUDENT])


def member_page(page: Page[P]) -> View:
    return _guard(page, [Role.TEACHER, Role.STUDENT])


def groups_of(visit: Visit) -> QuerySet[Group]:
    return (visit.member.assisted if visit.member.limited else visit.course.groups).all()


def members_of(visit: Visit, *, filtered: bool = False) -> QuerySet[Member]:
    """Those whose work this teacher may see; if `filtered`, in the group that they chose."""
    members, places = visit.course.members.all(), Group.members.through.objects
    if visit.member.limited:
        members = members.filter(id__in=places.filter(group__in=groups_of(visit)).values("member"))
    if filtered and visit.group_id:
        members = members.filter(id__in=places.filter(group=visit.group_id).values("member"))
    return members


def students_of(visit: Visit, *, filtered: bool = True) -> QuerySet[Member]:
    """The class, as far as this teacher has it before them."""
    return members_of(visit, filtered=filtered) & visit.course.students()


def find_visit(visit_id: UUID, secret: str) -> Visit | None:
    visit = _unexpired.first(visit_id, timezone.now())
    if visit is None or not constant_time_compare(secret, visit.secret):
        return None
    # A teacher may be an admin who is on no roster; a student who has left is out at once.
    return visit if visit.member.active or visit.launch_role == Role.TEACHER else None


@Prepared
def _unexpired(visit_id: UUID, now: datetime) -> QuerySet[Visit]:
    visits = Visit.objects.select_related("member__course")
    visits = visits.annotate(edition=Subquery(stamp_of(OuterRef("member__course"))))
    return visits.filter(id=visit_id, expires_at__gt=now)


def _guard(
    page: Page[P], roles: Collection[str], if_limited: Collection[str] | None = None
) -> View:
    """`if_limited` are the methods that a limited assistant may use, if not all."""

    # The CSRF check is the secret: another site cannot send it, and no cookie authorises a POST.
    @csrf_exempt
    @wraps(page)
    def view(request: HttpRequest, visit_id: UUID, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visit = find_visit(visit_id, _secret(request))
        if visit is None:
            return refusal(render(request, "courses/ended.html", status=403), ENDED)
        # Until the next request, for which LocaleMiddleware chooses anew.
        translation.activate(visit.member.language)
        if visit.course.in_trial and visit.launch_role == Role.STUDENT:
            return show(request, visit, "teaching/not_yet.html", status=403)
        if visit.role not in roles:
            return show(request, visit, "courses/not_yours.html", status=403)
        if visit.member.limited and if_limited is not None and request.method not in if_limited:
            return show(request, visit, "courses/limited.html", status=403)
        if visit.role == Role.STUDENT:
            hold_still(visit.course, vars(visit)["edition"])
        with timezone.override(_time_zone(request, visit.member)):
            # SQLite fails on a number that no id can be.
            if all(value < 2**63 for value in kwargs.values() if isinstance(value, int)):
                with suppress(Http404):
                    return page(request, visit, *args, **kwargs)
            # With the tabs, since a frame has no address bar to leave by.
            return refusal(show(request, visit, "missing.html", status=404), MISSING)

    view.roles = roles  # type: ignore[attr-defined]
    view.if_limited = if_limited  # type: ignore[attr-defined]
    return view


def _time_zone(request: HttpRequest, member: Member) -> str | None:
    reported = request.headers.get("Foke-Time-Zone", member.time_zone)
    if reported != member.time_zone and reported in _time_zones():
        member.time_zone = reported
        member.save(update_fields=["time_zone"])
    return member.time_zone or None


def _secret(request: HttpRequest) -> str:
    if sent := request.headers.get(SECRET_HEADER):
        return sent
    if request.method in READING:
        return frame_cookie(request, COOKIE) or ""
    return request.POST.get(SECRET_FIELD, "")

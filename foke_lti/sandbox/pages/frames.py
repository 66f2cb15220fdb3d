"""Pages that frame the tool. The frame loads the same address with `launch`, which launches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.sandbox.addresses import with_query
from foke_lti.sandbox.api import current_tool
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.endpoints import begin_launch
from foke_lti.sandbox.launch import Launch, of_activity
from foke_lti.sandbox.models import Enrolment, Grade
from foke_lti.sandbox.pages.rendering import member_page, page, require_teacher, show
from foke_lti.sandbox.wire import Problem


def _framed(request: HttpRequest, launch: Launch, title: str) -> HttpResponse:
    if "launch" in request.GET:
        return begin_launch(request, launch)
    context = {
        "me": launch.enrolment,
        "title": title,
        "source": with_query(request.get_full_path(), launch=1),
        "storage_frame": dialect_of(launch.site).storage_frame,
    }
    return show(request, "frame", context)


@member_page
def tool(request: HttpRequest, me: Enrolment) -> HttpResponse:
    site = me.course.site
    launch = dialect_of(site).open_tool(me, current_tool(site))
    return _framed(request, launch, launch.tool.name)


@member_page
def add(request: HttpRequest, me: Enrolment) -> HttpResponse:
    require_teacher(me)
    site = me.course.site
    launch = dialect_of(site).pick_content(me, current_tool(site), request.GET.get("placement", ""))
    return _framed(request, launch, f"Add from {launch.tool.name}")


@member_page
def activity(request: HttpRequest, me: Enrolment, activity_id: int) -> HttpResponse:
    found = get_object_or_404(me.course.activities, pk=activity_id)
    if not (found.published or me.is_staff):
        raise Problem("This activity is not published yet.")
    return _framed(request, of_activity(me, found), found.title)


@member_page
def work(request: HttpRequest, me: Enrolment, grade_id: int) -> HttpResponse:
    grades = Grade.objects.filter(column__course=me.course)
    grade = get_object_or_404(
        grades if me.is_staff else grades.filter(person=me.person), pk=grade_id
    )
    launch = dialect_of(me.course.site).review(me, grade)
    if launch is None:
        raise Problem("The tool has not said where this work can be seen.")
    return _framed(request, launch, f"{grade.column.label}: {grade.person.name}")


@page
def storage(request: HttpRequest) -> HttpResponse:
    return show(request, "storage", {})

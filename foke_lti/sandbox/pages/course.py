"""The list of courses, and one course."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from foke_lti.sandbox import api
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.models import Course, Enrolment, Role, Site
from foke_lti.sandbox.pages.rendering import member_page, page, require_teacher, show
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, whole


def _card(course: Course) -> Json:
    everyone = members(course)
    students = [each for each in everyone if each.role == Role.STUDENT]
    teacher = next((each for each in everyone if each.role == Role.TEACHER), None)
    return {
        "course": course,
        "teacher": teacher,
        "students": sorted(students, key=lambda each: each.person.simulated),
        "simulated": sum(each.person.simulated for each in students),
        "others": [each for each in everyone if each != teacher and each.role != Role.STUDENT],
    }


@page
def home(request: HttpRequest) -> HttpResponse:
    cards = [_card(each) for each in Course.objects.select_related("site").order_by("pk")]
    return show(request, "home", {"cards": cards, "sites": Site.objects.order_by("pk")})


@page
def enter(request: HttpRequest) -> HttpResponse:
    return redirect("sandbox:course", whole(request, "as"))


@member_page
def course(request: HttpRequest, me: Enrolment) -> HttpResponse:
    activities = me.course.activities.filter(is_front_door=False).prefetch_related("columns")
    shown = activities if me.is_staff else activities.filter(published=True)
    context = {"me": me, "tab": "course", "activities": shown, "tool": me.course.site.newest_tool}
    languages = dialect_of(me.course.site).languages.items()
    return show(request, "course", context | {"languages": languages})


@member_page
@require_POST
def language(request: HttpRequest, me: Enrolment) -> HttpResponse:
    if (locale := request.POST.get("locale")) not in dialect_of(me.course.site).languages:
        raise Problem("This site does not have that language.")
    api.change(me.person, locale=locale)
    return redirect("sandbox:course", me.pk)


@member_page
@require_POST
def publish(request: HttpRequest, me: Enrolment, activity_id: int) -> HttpResponse:
    require_teacher(me)
    api.change(get_object_or_404(me.course.activities, pk=activity_id), published=True)
    return redirect("sandbox:course", me.pk)


@member_page
@require_POST
def copy(request: HttpRequest, me: Enrolment) -> HttpResponse:
    require_teacher(me)
    return redirect(
        "sandbox:course", api.copy_course(me.course).enrolments.get(person=me.person).pk
    )

"""What every sandbox page shares."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt

from foke_lti.sandbox.addresses import origin
from foke_lti.sandbox.models import Enrolment, Role
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, View

# Any tool that an admin registers may be framed.
POLICY = "default-src 'self'; frame-src http: https:; img-src 'self' data:; base-uri 'none'"


def show(request: HttpRequest, name: str, context: Json, status: int = 200) -> HttpResponse:
    response = render(request, f"sandbox/{name}.html", context, status=status)
    response["Content-Security-Policy"] = POLICY
    return response


def problem_page(request: HttpRequest, message: str) -> HttpResponse:
    return show(request, "problem", {"message": message}, 400)


def forward(request: HttpRequest, url: str, fields: Json) -> HttpResponse:
    """A form that posts itself."""
    return show(request, "forward", {"url": url, "fields": fields.items()})


def page(view: View) -> View:
    """Keeps a page on the sandbox's host. With no cookies, Origin replaces a CSRF token."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.get_host() != origin().partition("://")[2]:
            return redirect(origin() + request.get_full_path())
        if request.method == "POST" and request.headers.get("Origin", origin()) != origin():
            return problem_page(request, "This form was sent from another site.")
        try:
            return view(request, **kwargs)
        except Problem as problem:
            return problem_page(request, str(problem))

    return csrf_exempt(wrapper)


def member_page(view: View) -> View:
    """A course's page, called with the enrolment that its address names."""

    @wraps(view)
    def wrapper(request: HttpRequest, enrolment_id: int, **kwargs: Any) -> HttpResponse:
        enrolments = Enrolment.objects.select_related("person", "course__site")
        me = get_object_or_404(enrolments, pk=enrolment_id)
        if me.suspended:
            raise Problem("Your enrolment in this course is suspended.")
        return view(request, me, **kwargs)

    return page(wrapper)


def require_teacher(me: Enrolment) -> None:
    if me.role != Role.TEACHER:
        raise Problem("Only a teacher of the course can do this.")

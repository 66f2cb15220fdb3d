from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foke_lti.courses.access import refusal
from foke_lti.jobs.models import OwedJob


def health(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers. Without workers, students can still work."""
    try:
        OwedJob.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        detail = "That is more than FOKE takes at once, so nothing was saved. Send less of it."
    elif isinstance(exception, DisallowedHost):
        detail = "FOKE is not set up for this address. Its admin should check FOKE_URL."
    else:
        detail = "What your browser sent was cut short or damaged, so nothing was saved. Try again."
    page = {"title": "FOKE could not take that", "detail": detail}
    return refusal(render(request, "problem.html", page, status=400), detail)


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "front.html")

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foke_lti.jobs.models import OwedJob


def health(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers. Without workers, students can still work."""
    try:
        OwedJob.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "front.html")

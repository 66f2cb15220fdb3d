"""The site, with a launch handler that only records what it was given."""

from django.http import HttpResponse
from django.urls import include, path

from foke_lti.lms.errors import Refusal
from foke_lti.lms.launch import launch_view

LAUNCHES = []


def record(request, launch):
    if "refuse" in launch.custom:
        raise Refusal("not-open", "This is not open yet.", "Ask your teacher.")
    LAUNCHES.append(launch)
    return HttpResponse(f"<h1>Launched as {launch.person.role}</h1>")


urlpatterns = [
    path("lti/<uuid:registration>/launch", launch_view(record)),
    path("", include("foke_lti.site.urls")),
]

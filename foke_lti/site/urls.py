from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from foke_lti.integration.connectors import events
from foke_lti.integration.views.launch import arrive
from foke_lti.site import views
from foke_lti.site.operations.metrics import metrics

handler400 = views.bad_request

in_a_visit = [
    # First, since it has most of the traffic.
    path("", include("foke_lti.learning.urls")),
    path("", include("foke_lti.integration.urls")),
    path("", include("foke_lti.integration.connectors.urls")),
    path("", include("foke_lti.integration.copying.urls")),
    path("", include("foke_lti.integration.uploads.urls")),
    path("", include("foke_lti.privacy.urls")),
    path("", include("foke_lti.tutor.urls")),
    path("", include("foke_lti.homework.urls")),
    path("", include("foke_lti.courses.urls")),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("lti/<uuid:registration>/launch", arrive, name="lti-launch"),
    path("lti/", include("foke_lti.lms.urls")),
    path("visit/<uuid:visit_id>/", include(in_a_visit)),
    path("admin/", include("foke_lti.site.admin.urls")),
    path("api/v1/", include("foke_lti.api.urls")),
    path("events/<uuid:registration>/<slug:secret>", events.receive, name="canvas-events"),
    path("healthz", views.health),
    path("metrics", metrics),
    path("", views.front),
]
if settings.FOKE_SANDBOX:
    urlpatterns.append(path("sandbox/", include("foke_lti.sandbox.urls")))

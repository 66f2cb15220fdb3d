from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("lti/", include("foke_lti.lms.urls")),
]
if settings.FOKE_SANDBOX:
    urlpatterns.append(path("sandbox/", include("foke_lti.sandbox.urls")))

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("admin/", include("foke_lti.site.admin.urls")),
    path("lti/", include("foke_lti.lms.urls")),
]
if settings.FOKE_SANDBOX:
    urlpatterns.append(path("sandbox/", include("foke_lti.sandbox.urls")))

from django.urls import include, path

from foke_lti.integration.views import grades, overview, picker, roster

urlpatterns = [
    path("", overview.home, name="home"),
    path("preview", overview.preview, name="preview"),
    path("", include("foke_lti.integration.teaching.urls")),
    path("picker", picker.picker, name="picker"),
    path("class/people", roster.roster, name="roster"),
    path("grades/", grades.grades, name="grades"),
    path("grades/<int:link_id>", grades.column, name="column"),
]

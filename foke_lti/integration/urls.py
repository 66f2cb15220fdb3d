from django.urls import path

from foke_lti.integration.views import grades, overview, picker, roster

urlpatterns = [
    path("", overview.home, name="home"),
    path("preview", overview.preview, name="preview"),
    path("overview/", overview.overview, name="overview"),
    path("picker", picker.picker, name="picker"),
    path("class/list", roster.roster, name="roster"),
    path("grades/", grades.grades, name="grades"),
    path("grades/<int:link_id>", grades.column, name="column"),
]

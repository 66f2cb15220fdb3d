from django.urls import path, re_path

from foke_lti.api import base, reference, views

_course = "courses/<int:course>"
urlpatterns = [
    path("docs", reference.page, name="api-docs"),
    path("schema", reference.schema, name="api-schema"),
    path("courses", views.Courses.as_view(), name="api-courses"),
    path(f"{_course}/students", views.Students.as_view(), name="api-students"),
    path(f"{_course}/forest", views.Forest.as_view(), name="api-forest"),
    path(f"{_course}/questions", views.Questions.as_view(), name="api-questions"),
    path(f"{_course}/evidence", views.Evidence.as_view(), name="api-evidence"),
    path(f"{_course}/mastery", views.Mastery.as_view(), name="api-mastery"),
    path(f"{_course}/paths/<path:student>", views.Path.as_view(), name="api-path"),
    path(f"{_course}/feedback", views.Feedback.as_view(), name="api-feedback"),
    path(f"{_course}/items", views.Items.as_view(), name="api-items"),
    path(f"{_course}/items/<path:item>", views.Item.as_view(), name="api-item"),
    path(f"{_course}/results", views.Results.as_view(), name="api-results"),
    re_path("", base.missing, name="api-missing"),
]

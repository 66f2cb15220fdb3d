from django.urls import path

from foke_lti.integration.copying import views

urlpatterns = [
    path("overview/copy", views.copies, name="copies"),
    path("overview/copy/<int:copy_id>", views.answer_request, name="answer-copy"),
]

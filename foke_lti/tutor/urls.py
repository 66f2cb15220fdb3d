from django.urls import path

from foke_lti.tutor import views

urlpatterns = [
    path("ask/", views.tutor, name="tutor"),
    path("ask/<int:conversation_id>", views.tutor, name="conversation"),
]

from django.urls import path

from foke_lti.tutor import views

urlpatterns = [path("ask/", views.tutor, name="tutor")]

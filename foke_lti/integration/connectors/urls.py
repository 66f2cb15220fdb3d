from django.urls import path

from foke_lti.integration.connectors import views

urlpatterns = [
    path("uploads/sync", views.feed, name="feed"),
    path("uploads/sync/activities", views.use_activity, name="use-activity"),
    path("uploads/sync/questions", views.unsure, name="unsure-questions"),
]

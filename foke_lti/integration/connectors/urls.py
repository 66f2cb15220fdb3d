from django.urls import path

from foke_lti.integration.connectors import homework_views, views

urlpatterns = [
    path("uploads/sync", views.feed, name="feed"),
    path("uploads/sync/activities", views.use_activity, name="use-activity"),
    path("uploads/sync/questions", views.unsure, name="unsure-questions"),
    path("homework/pull", homework_views.pull_homework, name="pull-homework"),
    path("homework/<int:link_id>/pull", homework_views.pulled_homework, name="pulled-homework"),
]

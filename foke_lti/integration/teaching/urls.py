from django.urls import path

from foke_lti.integration.teaching import group_views, setup_views, week_views

urlpatterns = [
    path("overview/", week_views.overview, name="overview"),
    path("overview/students/<slug:kind>", week_views.attention, name="attention"),
    path("inbox/", week_views.inbox, name="inbox"),
    path("setup/", setup_views.steps, name="setup"),
    path("setup/try", setup_views.trial, name="trial"),
    path("setup/publish", setup_views.publish, name="publish"),
    path("class/filter", group_views.choose_group, name="choose-group"),
    path("class/people/groups", group_views.groups, name="groups"),
    path("class/people/groups/<int:group_id>", group_views.group, name="group"),
    path("class/people/<int:member_id>/limit", group_views.limit, name="limit"),
]

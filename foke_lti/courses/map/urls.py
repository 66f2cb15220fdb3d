from django.urls import path

from foke_lti.courses.map import views
from foke_lti.courses.views import forest

urlpatterns = [
    path("", forest.course_map, name="map"),
    path("<int:concept_id>/", forest.concept, name="map-concept"),
    path("<int:concept_id>/<slug:action>", views.edit, name="map-edit"),
    path("add", views.add, name="map-add"),
    path("unlink", views.unlink, name="map-unlink"),
    path("shift", views.shift, name="map-shift"),
    path("undo", views.undo, name="map-undo"),
    path("proposed", views.proposed, name="map-proposed"),
    path("files", views.files, name="map-files"),
    path("export.<slug:format>", views.export, name="map-export"),
]

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from foke_lti.api import views

urlpatterns = [
    path("schema", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("courses", views.Courses.as_view()),
    path("courses/<int:course>/students", views.Students.as_view()),
    path("courses/<int:course>/items", views.Items.as_view()),
    path("courses/<int:course>/items/<path:item>", views.Item.as_view()),
    path("courses/<int:course>/results", views.Results.as_view()),
]

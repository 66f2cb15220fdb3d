from django.urls import path

from foke_lti.integration.uploads import views

urlpatterns = [
    path("uploads/", views.uploads, name="uploads"),
    path("uploads/listing", views.listing, name="upload-listing"),
    path("uploads/decide", views.decide, name="decide-uploads"),
    path("uploads/<int:upload_id>/match", views.match, name="match-upload"),
    path("uploads/results", views.results, name="uploaded-results"),
    path("uploads/rubrics", views.rubrics, name="rubrics"),
]

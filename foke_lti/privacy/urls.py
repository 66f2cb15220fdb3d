from django.urls import path

from foke_lti.privacy import views

urlpatterns = [
    path("my-data/", views.my_data, name="my-data"),
    path("my-data/download", views.download, name="my-download"),
    path("sign-out", views.sign_out, name="sign-out"),
]

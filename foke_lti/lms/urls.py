from django.urls import path

from foke_lti.lms import views
from foke_lti.lms.login import login

urlpatterns = [
    path("<uuid:registration>/login", login, name="lti-login"),
    path("<uuid:registration>/jwks", views.jwks, name="lti-jwks"),
    path("<uuid:registration>/canvas.json", views.canvas_config, name="lti-canvas-config"),
    path("register/<slug:token>", views.register, name="lti-register"),
]

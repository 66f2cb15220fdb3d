from django.urls import path

from foke_lti.site.admin import access, api_tokens, connectors, shared, views

urlpatterns = [
    path("", views.home, name="admin-home"),
    path("sign-in/<slug:token>", access.sign_in, name="admin-sign-in"),
    path("sign-out", access.sign_out, name="admin-sign-out"),
    path("invite", views.invite, name="admin-invite"),
    path("lms/new", views.new, name="admin-new"),
    path("lms/<uuid:uuid>", views.registration, name="admin-registration"),
    path("lms/<uuid:uuid>/details", views.details, name="admin-details"),
    path("lms/<uuid:uuid>/rotate", views.rotate, name="admin-rotate"),
    path("lms/<uuid:uuid>/retry", views.retry, name="admin-retry"),
    path("lms/<uuid:uuid>/switch", views.switch, name="admin-switch"),
    path("lms/<uuid:uuid>/connector", connectors.connector, name="admin-connector"),
    path("lms/<uuid:uuid>/connector/act", connectors.act, name="admin-connector-act"),
    path("canvas-consent", connectors.consented, name="admin-connector-return"),
    path("shared", shared.trees, name="admin-shared"),
    path("tokens", api_tokens.tokens, name="admin-tokens"),
    path("tokens/revoke", api_tokens.revoke, name="admin-revoke"),
]

from django.urls import path

from foke_lti.sandbox import endpoints
from foke_lti.sandbox.moodle import columns, roster, scores, token
from foke_lti.sandbox.native.urls import MOODLE

app_name = "moodle"

_services = "mod/lti/services.php"
_column = f"{_services}/<int:course_id>/lineitems/<int:column_id>/lineitem"
urlpatterns = [
    path("mod/lti/openid-configuration.php", endpoints.configuration, name="configuration"),
    path("mod/lti/openid-registration.php", endpoints.register, name="register"),
    path("mod/lti/certs.php", endpoints.jwks, name="jwks"),
    path("mod/lti/auth.php", endpoints.authorize, name="authorize"),
    path("mod/lti/contentitem_return.php", endpoints.content, name="content"),
    path("mod/lti/token.php", token.token, name="token"),
    path(
        f"{_services}/CourseSection/<int:course_id>/bindings/<int:tool_id>/memberships",
        roster.roster,
        name="roster",
    ),
    path(f"{_services}/<int:course_id>/lineitems", columns.columns, name="columns"),
    path(_column, columns.column, name="column"),
    path(f"{_column}/scores", scores.score, name="score"),
    path(f"{_column}/results", scores.results, name="results"),
    *MOODLE,
]

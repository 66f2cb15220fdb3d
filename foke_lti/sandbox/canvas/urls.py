from django.urls import path

from foke_lti.sandbox import endpoints
from foke_lti.sandbox.canvas import columns, roster, scores, token
from foke_lti.sandbox.native.urls import CANVAS

app_name = "canvas"

_course = "api/lti/courses/<int:course_id>"
_column = f"{_course}/line_items/<int:column_id>"
urlpatterns = [
    path("api/lti/security/openid-configuration", endpoints.configuration, name="configuration"),
    path("api/lti/registrations", endpoints.register, name="register"),
    path("api/lti/security/jwks", endpoints.jwks, name="jwks"),
    path("api/lti/authorize_redirect", endpoints.authorize, name="authorize"),
    path("deep_linking_response", endpoints.content, name="content"),
    path("login/oauth2/token", token.token, name="token"),
    path(f"{_course}/names_and_roles", roster.roster, name="roster"),
    path(f"{_course}/line_items", columns.columns, name="columns"),
    path(_column, columns.column, name="column"),
    path(f"{_column}/scores", scores.score, name="score"),
    path(f"{_column}/results", scores.results, name="results"),
    *CANVAS,
]

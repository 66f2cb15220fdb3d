"""LTI Dynamic Registration."""

from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import Field

from foke_lti.lms import registrations, transport
from foke_lti.lms.claims import Platform
from foke_lti.lms.dialect import Json
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import LmsError, Refusal
from foke_lti.lms.models import Institution, Registration
from foke_lti.lms.vocabulary import HISTORY, PLATFORM_CONFIGURATION, SCOPES, TOOL_CONFIGURATION
from foke_lti.lms.wire import Id, Text, WebUrl, Wire

DESCRIPTION = "Learning paths, practice and homework feedback from your course's own material"


class _Configuration(Wire):
    issuer: Id
    authorization_endpoint: WebUrl
    token_endpoint: WebUrl
    jwks_uri: WebUrl
    registration_endpoint: WebUrl
    authorization_server: Text = ""
    scopes_supported: list[str] = SCOPES
    platform: Platform = Field(default_factory=Platform, alias=PLATFORM_CONFIGURATION)


class _Tool(Wire):
    deployment_id: Id = ""


class _Accepted(Wire):
    client_id: Id
    tool: _Tool = Field(default_factory=_Tool, alias=TOOL_CONFIGURATION)


def register(institution: Institution, configuration_url: str, token: str) -> Registration:
    """Register FOKE with the LMS that published this configuration. A failure leaves nothing."""
    headers = {"Accept": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    try:
        answer = transport.call("GET", configuration_url, headers=headers)
        lms = transport.read(answer, _Configuration)
        for url in (lms.authorization_endpoint, lms.token_endpoint, lms.jwks_uri):
            transport.check_address(url)
    except LmsError as error:
        raise _failed(_("FOKE could not load the LMS's configuration."), str(error)) from error

    # Saved first, since the LMS may fetch its keys before it answers. The issuer is not tied to
    # the configuration's host (Canvas's is not), and gives no rights beyond this registration.
    registration = registrations.create(
        institution,
        name=urlsplit(transport.origin(configuration_url)).netloc[:200],
        product=lms.platform.product_family_code,
        issuer=lms.issuer,
        auth_url=lms.authorization_endpoint,
        token_url=lms.token_endpoint,
        token_audience=_audience(lms),
        jwks_url=lms.jwks_uri,
    )
    request = _request(registration, [scope for scope in SCOPES if scope in lms.scopes_supported])
    try:
        answer = transport.call("POST", lms.registration_endpoint, headers=headers, json=request)
        accepted = transport.read(answer, _Accepted)
    except LmsError as error:
        registration.delete()
        said = _("It said: “{said}”.").format(said=error.body[:200]) if error.body else ""
        raise _failed(_("The LMS did not accept FOKE."), f"{error} {said}".strip()) from error
    registration.client_id = accepted.client_id
    registration.save(update_fields=["client_id"])
    if accepted.tool.deployment_id:
        registration.deployments.get_or_create(lti_id=accepted.tool.deployment_id)
    return registration


def custom_variables(registration: Registration) -> dict[str, str]:
    return {HISTORY: "$Context.id.history", **dialect_of(registration).variables}


def _audience(lms: _Configuration) -> str:
    """Canvas names a bare host here, and yet wants its token URL as the audience."""
    return lms.authorization_server if transport.origin(lms.authorization_server) else ""


def _request(registration: Registration, scopes: list[str]) -> Json:
    dialect = dialect_of(registration)
    launch = registration.url("launch")
    return {
        "application_type": "web",
        "client_name": "FOKE",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": registration.url("login"),
        "redirect_uris": [launch],
        "jwks_uri": registration.url("jwks"),
        "scope": " ".join(scopes),
        TOOL_CONFIGURATION: {
            # With the port, or Moodle finds that it does not match the launch URL.
            "domain": urlsplit(settings.FOKE_URL).netloc,
            "target_link_uri": launch,
            "description": DESCRIPTION,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": custom_variables(registration),
            "messages": [
                {"label": "FOKE", "target_link_uri": launch, **each} for each in dialect.messages
            ],
            **dialect.tool_settings,
        },
    }


def _failed(step: str, cause: str) -> Refusal:
    return Refusal(
        "registration-failed",
        f"{step} {cause}",
        _("Mend the cause, then paste the same invitation into the LMS again. It is still valid."),
    )

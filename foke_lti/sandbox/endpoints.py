"""The LTI endpoints that work alike in both dialects: keys, registration, login and content."""

import time

import jwt
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.sandbox import keys, tokens
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.launch import RETURN_SALT, Launch
from foke_lti.sandbox.models import Enrolment, Site, Tool
from foke_lti.sandbox.pages.rendering import forward, problem_page, show
from foke_lti.sandbox.vocabulary import DEEP_LINKING, LTI, Json
from foke_lti.sandbox.wire import Problem, Refusal, bearer, endpoint, json_body, reply

AUTHORIZATION = {
    "scope": "openid",
    "response_type": "id_token",
    "response_mode": "form_post",
    "prompt": "none",
}


@endpoint
def jwks(request: HttpRequest, site: Site) -> HttpResponse:
    return reply(keys.key_set(site))


@endpoint
def configuration(request: HttpRequest, site: Site) -> HttpResponse:
    # Canvas wants the registration token here too.
    if site.dialect == "canvas" and not tokens.find_ticket(site, "registration", bearer(request)):
        raise Refusal(401, {"errorMessage": "You must include a valid registration token"})
    dialect = dialect_of(site)
    return reply({"issuer": dialect.issuer(site), **dialect.configuration(site)})


@endpoint
@transaction.atomic
def register(request: HttpRequest, site: Site) -> HttpResponse:
    if tokens.spend_ticket(site, "registration", bearer(request)) is None:
        raise Refusal(401, "token_already_used", "text/html")
    return reply(dialect_of(site).register(site, json_body(request)))


def _storage_field(site: Site) -> Json:
    frame = dialect_of(site).storage_frame
    return {"lti_storage_target": frame} if frame else {}


def begin_launch(request: HttpRequest, launch: Launch) -> HttpResponse:
    """Sends the browser to the tool's OIDC login."""
    site, dialect = launch.site, dialect_of(launch.site)
    fields = {
        "iss": dialect.issuer(site),
        "target_link_uri": launch.url,
        "login_hint": launch.enrolment.person.lti_id,
        "lti_message_hint": tokens.issue_ticket(site, "launch", dialect.claims(launch)),
        "client_id": launch.tool.client_id,
    }
    fields |= dialect.login_fields(launch) | _storage_field(site)
    return forward(request, launch.tool.login_url, fields)


def _authorization_error(asked: Json, claims: Json) -> str | None:
    if not asked.get("nonce") or any(asked.get(k) != v for k, v in AUTHORIZATION.items()):
        return "invalid_request_object"
    if asked["client_id"] != claims["aud"]:
        return "unauthorized_client"
    return "login_required" if asked.get("login_hint") != claims["sub"] else None


@endpoint
def authorize(request: HttpRequest, site: Site) -> HttpResponse:
    asked: Json = (request.POST or request.GET).dict()
    dialect = dialect_of(site)
    tool = site.tools.filter(client_id=asked.get("client_id", ""), enabled=True).first()
    if not tool or asked.get("redirect_uri") not in tool.redirect_urls:
        return problem_page(request, "Invalid request: unknown client or redirect address.")
    claims = tokens.spend_ticket(site, "launch", asked.get("lti_message_hint", ""))
    error = _authorization_error(asked, claims) if claims else dialect.stale_launch_error
    if error:
        fields = {"error": error, "error_description": error.replace("_", " ")}
    elif claims:
        now = int(time.time()) + site.clock_ahead_seconds
        claims |= {"iss": dialect.issuer(site), "nonce": asked["nonce"]}
        claims |= {"iat": now, "exp": now + dialect.id_token_seconds}
        fields = {"id_token": keys.sign(site, claims), **_storage_field(site)}
    else:
        return problem_page(request, "Invalid request: this launch was already used.")
    state = {"state": asked["state"]} if "state" in asked else {}
    return forward(request, asked["redirect_uri"], fields | state)


def _content_items(token: str, tool: Tool, enrolment: Enrolment) -> list[Json]:
    issuer = dialect_of(tool.site).issuer(tool.site)
    try:
        claims = keys.verify(tool, token, audience=issuer, require=["exp", "iat", "nonce"])
    except jwt.PyJWTError as error:
        raise Problem(f"The tool's answer could not be verified: {error}") from error
    expected = {
        "message_type": "LtiDeepLinkingResponse",
        "version": "1.3.0",
        "deployment_id": enrolment.course.deployment_id or tool.deployment_id,
    }
    for name, value in expected.items():
        if claims.get(LTI + name) != value:
            raise Problem(f"The tool's answer has the wrong {name}.")
    return claims.get(f"{DEEP_LINKING}content_items") or []


@endpoint
def content(request: HttpRequest, site: Site) -> HttpResponse:
    """Where a Deep Linking response arrives."""
    try:
        state = signing.loads(request.GET.get("data", ""), salt=RETURN_SALT)
    except signing.BadSignature:
        return problem_page(request, "The return address has lost its query.")
    enrolment_id, tool_id, placement = state
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    tool = get_object_or_404(site.tools, pk=tool_id)
    try:
        items = _content_items(request.POST.get("JWT", ""), tool, enrolment)
        with transaction.atomic():
            added = dialect_of(site).accept_items(enrolment.course, tool, items, placement)
    except Problem as problem:
        return problem_page(request, str(problem))
    return show(request, "added", {"me": enrolment, "added": added})

"""Canvas's token endpoint wants its own address as `aud`, and only scopes that the key has."""

import jwt
from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox import keys, tokens
from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Site
from foke_lti.sandbox.native.canvas_access import user_grant
from foke_lti.sandbox.wire import Refusal, reply


def _refusal(error: str, description: str, status: int = 400) -> Refusal:
    return Refusal(status, {"error": error, "error_description": description})


@service("token")
def token(request: HttpRequest, site: Site) -> HttpResponse:
    if request.POST.get("grant_type") in ("authorization_code", "refresh_token"):
        return user_grant(request, site)
    if not tokens.is_token_request(request):
        raise _refusal("unsupported_grant_type", "The grant_type you requested is not supported")
    assertion = request.POST.get("client_assertion", "")
    tool = tokens.claimed_tool(site, assertion)
    if tool is None or not tool.enabled:
        raise _refusal("invalid_client", "unknown client", 401)
    audience = endpoint_url(site, "token")
    try:
        keys.verify(tool, assertion, audience=audience, require=["exp", "iat", "jti"])
    except jwt.InvalidAudienceError as error:
        raise _refusal("invalid_request", "the 'aud' is invalid") from error
    except jwt.PyJWTError as error:
        raise _refusal("invalid_request", str(error)) from error
    scopes = request.POST.get("scope", "").split()
    if not scopes or not set(scopes) <= set(tool.scopes):
        raise _refusal("invalid_scope", "A requested scope is invalid or exceeds what was granted")
    return reply(tokens.grant(tool, scopes))

"""Moodle's token endpoint checks neither `aud` nor `jti`, and serves its JSON as HTML."""

import jwt
from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox import keys, tokens
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Site
from foke_lti.sandbox.wire import Refusal, reply

ERRORS: dict[type, str] = {
    jwt.ExpiredSignatureError: "Expired token",
    jwt.ImmatureSignatureError: "Cannot handle token with iat prior to now",
    keys.NoKeyId: "error/Error: kid must be provided in JWT header.",
}


def _refusal(error: str) -> Refusal:
    return Refusal(400, {"error": error}, "text/html")


@service("token")
def token(request: HttpRequest, site: Site) -> HttpResponse:
    if not tokens.is_token_request(request):
        raise _refusal("unsupported_grant_type")
    assertion = request.POST.get("client_assertion", "")
    tool = tokens.claimed_tool(site, assertion)
    if tool is None:
        raise _refusal("invalid_client")
    try:
        keys.verify(tool, assertion, audience=None, require=["exp"])
    except keys.KeysUnreachable as error:
        page = "<p>Exception - jwks_helper::fix_jwks_alg(): Argument #1 must be an array</p>"
        raise Refusal(404, page, "text/html") from error
    except keys.UnknownKeyId as error:
        not_json = '{\n  "error" : ""kid" invalid, unable to lookup correct key"\n}'
        raise Refusal(400, not_json, "text/html") from error
    except jwt.PyJWTError as error:
        raise _refusal(ERRORS.get(type(error), "Signature verification failed")) from error
    scopes = [scope for scope in request.POST.get("scope", "").split() if scope in tool.scopes]
    if not scopes:
        raise _refusal("invalid_scope")
    return reply(tokens.grant(tool, scopes), media="text/html")

"""Single-use tickets, and access tokens, which are signed so that checking one stores nothing."""

import secrets

import jwt
from django.core import signing
from django.http import HttpRequest

from foke_lti.sandbox.models import Site, Ticket, Tool
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import bearer

LIFETIME = 3600


def issue_ticket(site: Site, purpose: str, data: Json) -> str:
    key = secrets.token_urlsafe(24)
    Ticket.objects.create(key=key, site=site, purpose=purpose, data=data)
    return key


def find_ticket(site: Site, purpose: str, key: str) -> Ticket | None:
    return Ticket.objects.filter(site=site, purpose=purpose, key=key).first()


def spend_ticket(site: Site, purpose: str, key: str) -> Json | None:
    ticket = find_ticket(site, purpose, key)
    return ticket.data if ticket and ticket.delete()[0] else None


def is_token_request(request: HttpRequest) -> bool:
    return (
        request.POST.get("grant_type") == "client_credentials"
        and request.POST.get("client_assertion_type")
        == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
    )


def claimed_tool(site: Site, assertion: str) -> Tool | None:
    """The tool that a client assertion says it is from. Nothing is verified yet."""
    try:
        claims = jwt.decode(assertion, options={"verify_signature": False})
    except jwt.PyJWTError:
        return None
    return site.tools.filter(client_id=str(claims.get("sub"))).first()


def _salt(site: Site) -> str:
    return f"sandbox token {site.guid} {site.token_generation}"


def grant(tool: Tool, scopes: list[str]) -> Json:
    return {
        "access_token": signing.dumps([tool.pk, scopes], salt=_salt(tool.site), compress=True),
        "token_type": "Bearer",
        "expires_in": LIFETIME,
        "scope": " ".join(scopes),
    }


def calling_tool(request: HttpRequest, site: Site, any_of: list[str]) -> Tool | None:
    """The tool whose live token, with one of these scopes, the request carries."""
    try:
        tool_id, scopes = signing.loads(bearer(request), salt=_salt(site), max_age=LIFETIME)
    except signing.BadSignature:
        return None
    tool = site.tools.filter(pk=tool_id, enabled=True).first()
    return tool if tool and set(any_of) & set(scopes) & set(tool.scopes) else None

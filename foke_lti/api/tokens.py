"""Issuing tokens, and knowing a request by its token."""

import secrets
from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from foke_lti.api.models import Token
from foke_lti.courses.digests import digest
from foke_lti.lms.models import Institution


def issue(institution: Institution, name: str) -> str:
    """The token itself, which cannot be had again."""
    secret = f"foke_{secrets.token_urlsafe(32)}"
    institution.api_tokens.create(name=name, digest=digest(secret), ending=secret[-4:])
    return secret


class BearerToken(BaseAuthentication):
    """Refuses a request without one too, so that no view can be left open by mistake."""

    def authenticate(self, request: Request) -> tuple[None, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header “Authorization: Bearer” with your token.")
        found = Token.objects.filter(digest=digest(secret.strip()))
        if not (token := found.first()):
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        if token.used_on != (today := timezone.now().date()):
            found.update(used_on=today)
        return None, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _Scheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

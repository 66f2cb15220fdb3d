"""Issuing tokens, knowing a request by its token, and counting it."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.db.models import Case, F, Q, When
from django.db.models.functions import Greatest
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request

from foke_lti.api.models import PER_MINUTE, Token
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course
from foke_lti.lms.models import Institution


def issue(
    institution: Institution,
    name: str,
    scopes: Iterable[str],
    *,
    course: Course | None = None,
    per_minute: int = PER_MINUTE,
) -> str:
    """The token itself, which cannot be had again. Without a course, it serves them all."""
    secret = f"foke_{secrets.token_urlsafe(32)}"
    institution.api_tokens.create(
        name=name,
        scopes=list(scopes),
        course=course,
        per_minute=per_minute,
        digest=digest(secret),
        ending=secret[-4:],
    )
    return secret


def count_request(token: Token) -> None:
    """One statement checks and counts, so the limit holds however many processes serve it."""
    now = timezone.now()
    minute, second = divmod(int(now.timestamp()), 60)
    # A server whose clock is behind must not start the count again.
    is_new = Q(minute__lt=minute)
    counted = Token.objects.filter(is_new | Q(requests__lt=F("per_minute")), id=token.id).update(
        requests=Case(When(is_new, then=1), default=F("requests") + 1),
        minute=Greatest("minute", minute),
        used_on=now.date(),
    )
    if not counted:
        raise Throttled(60 - second, f"This token may make {token.per_minute} requests a minute.")


class BearerToken(BaseAuthentication):
    """Refuses a request without one too, so that no view can be left open by mistake."""

    def authenticate(self, request: Request) -> tuple[None, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header “Authorization: Bearer” with your token.")
        if not (token := Token.objects.filter(digest=digest(secret.strip())).first()):
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        count_request(token)
        return None, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _Scheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

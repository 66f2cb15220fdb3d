"""Access tokens for an LMS's services, shared between workers through the database."""

import uuid
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.lms import keys, transport
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, LmsError, Unavailable
from foke_lti.lms.models import Registration
from foke_lti.lms.secrets import Unreadable, seal, unseal
from foke_lti.lms.wire import Wire


class _Grant(Wire):
    access_token: str
    expires_in: int = 3600


def access_token(registration: Registration, scopes: list[str], *, refused: str = "") -> str:
    """The shared token, renewed if it is near its end or is the one that the LMS just `refused`."""
    wanted = " ".join(sorted(scopes))
    now = timezone.now()
    if stored := registration.tokens.filter(scopes=wanted, renew_at__gt=now).first():
        with suppress(Unreadable):
            if (token := unseal(stored.sealed)) != refused:
                return token
    grant = _ask(registration, wanted)
    renew_at = now + timedelta(seconds=min(grant.expires_in, 86400) * 0.9)
    registration.tokens.update_or_create(
        scopes=wanted, defaults={"sealed": seal(grant.access_token), "renew_at": renew_at}
    )
    return grant.access_token


def _ask(registration: Registration, scopes: str) -> _Grant:
    assertion = {
        "sub": registration.client_id,
        "aud": registration.token_audience or registration.token_url,
        "jti": uuid.uuid4().hex,
    }
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign(registration, assertion),
        "scope": scopes,
    }
    try:
        return transport.read(transport.call("POST", registration.token_url, data=form), _Grant)
    except Denied:
        raise
    except Unavailable as error:
        # A fault here says nothing about the call that needed the token.
        error.body = ""
        raise
    except LmsError as error:
        dialect = dialect_of(registration)
        if dialect.keys_unreachable and dialect.keys_unreachable in error.body:
            raise Denied(str(dialect.keys_remedy)) from error
        raise Denied(
            _(
                "The LMS did not give FOKE access. Its administrator can check that FOKE is "
                "switched on and may use grades and class lists."
            )
        ) from error

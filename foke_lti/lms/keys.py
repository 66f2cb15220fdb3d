"""Each registration's own signing keys, and their rotation."""

import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.registration import Registration as LibraryRegistration

from foke_lti.lms.errors import Denied
from foke_lti.lms.models import Registration, ToolKey
from foke_lti.lms.secrets import Unreadable, seal, unseal

# A new key is published this long before it signs, for LMSs that cache the key set.
NOTICE = timedelta(hours=1)
OVERLAP = timedelta(days=7)
# Moodle refuses a token that was issued ahead of its own clock.
BACKDATE_SECONDS = 60
LIFETIME_SECONDS = 300


@transaction.atomic
def rotate(registration: Registration, *, at_once: bool = False) -> None:
    """Add a key. `at_once` withdraws the others now, as when they are lost or leaked."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    if at_once:
        registration.keys.all().delete()
    replaces = registration.keys.filter(retires_at=None).update(retires_at=timezone.now() + OVERLAP)
    registration.keys.create(
        public_jwk=LibraryRegistration.get_jwk(public.decode()),
        sealed_pem=seal(private.decode()),
        signs_from=timezone.now() + NOTICE if replaces else timezone.now(),
    )


def published(registration: Registration) -> QuerySet[ToolKey]:
    """Newest first."""
    return registration.keys.exclude(retires_at__lt=timezone.now()).order_by("-signs_from")


def sign(registration: Registration, claims: dict[str, Any]) -> str:
    """A short-lived JWT from FOKE to this LMS."""
    key = published(registration).filter(signs_from__lte=timezone.now())[0]
    now = int(time.time())
    own = {
        "iss": registration.client_id,
        "iat": now - BACKDATE_SECONDS,
        "exp": now + LIFETIME_SECONDS,
    }
    try:
        private = _parsed(unseal(key.sealed_pem))
    except Unreadable as error:
        raise Denied(
            _(
                "FOKE cannot read its signing key because its secret key has changed. FOKE's "
                "administrator can restore that, or run “foke rotate_keys --now”."
            )
        ) from error
    return jwt.encode(own | claims, private, "RS256", headers={"kid": key.public_jwk["kid"]})


@lru_cache(maxsize=256)
def _parsed(pem: str) -> jwt.Key:
    return jwt.Key.load(pem, "RS256")

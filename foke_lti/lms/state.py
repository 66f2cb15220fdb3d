"""The OIDC state of one login: signed, so that nothing is stored until the launch spends it."""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac

from foke_lti.lms import refusals
from foke_lti.lms.models import Registration, SpentNonce
from foke_lti.prepared import insert

LIFETIME = timedelta(minutes=10)


@dataclass(frozen=True)
class State:
    nonce: str
    # The LMS's frame that keeps the proof, if it offered one.
    storage_target: str
    # The login's parameters, for starting again in a new tab.
    login: dict[str, str]

    @classmethod
    def read(cls, registration: Registration, signed: str) -> "State":
        try:
            return cls(*signing.loads(signed, salt=_salt(registration), max_age=LIFETIME))
        except signing.SignatureExpired:
            raise refusals.refuse("launch-expired") from None
        except signing.BadSignature:
            raise refusals.refuse("state-invalid") from None

    def signed(self, registration: Registration) -> str:
        fields = [self.nonce, self.storage_target, self.login]
        return signing.dumps(fields, salt=_salt(registration))

    @property
    def key(self) -> str:
        """The name of the cookie or stored value. Logins in several frames each have their own."""
        return f"foke-login-{self.nonce[:12]}"

    @property
    def proof(self) -> str:
        """Given only to the browser that began the login. It cannot be told from the state."""
        return salted_hmac("foke.lti.proof", self.nonce, algorithm="sha256").hexdigest()

    def is_proved_by(self, value: str) -> bool:
        return constant_time_compare(value, self.proof)

    def spend(self) -> None:
        if not insert(SpentNonce(nonce=uuid.UUID(self.nonce))):
            raise refusals.refuse("launch-reused")


def _salt(registration: Registration) -> str:
    return f"foke.lti.state.{registration.uuid}"

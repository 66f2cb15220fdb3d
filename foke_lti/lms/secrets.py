"""Encryption of stored secrets, under a key derived from SECRET_KEY."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


class Unreadable(Exception):
    """The secret was sealed under another SECRET_KEY."""


def seal(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def unseal(sealed: str) -> str:
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken as error:
        raise Unreadable from error


def _cipher() -> Fernet:
    key = salted_hmac("foke.secrets", "at rest", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))

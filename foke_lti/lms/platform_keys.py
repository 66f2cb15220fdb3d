"""The public keys of each LMS, parsed once in each process."""

import math
import threading
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any
from uuid import UUID

import jwt

from foke_lti.lms import transport
from foke_lti.lms.errors import LmsError
from foke_lti.lms.models import Registration
from foke_lti.lms.refusals import refuse
from foke_lti.lms.wire import Wire

FRESH_SECONDS = 3600
# While the LMS's key set cannot be loaded, the old one serves for this long.
STALE_SECONDS = 86400
# Made-up key ids must not make FOKE flood the LMS.
RELOAD_SECONDS = 5


class _KeySet(Wire):
    keys: list[dict[str, Any]]


def load_keys(url: str) -> dict[str, jwt.PyJWK]:
    keys = {}
    for key in transport.read(transport.call("GET", url), _KeySet).keys:
        with suppress(jwt.PyJWTError, KeyError, TypeError, ValueError):
            keys[key["kid"]] = jwt.PyJWK(key, "RS256")
    return keys


class _Cache:
    def __init__(self, url: str) -> None:
        self.url = url
        self.keys: dict[str, jwt.PyJWK] = {}
        self.loaded_at = self.reloaded_at = -math.inf
        self.fault = ""
        self.lock = threading.Lock()

    def find(self, kid: str, seconds: float) -> jwt.PyJWK | None:
        return self.keys.get(kid) if time.monotonic() - self.loaded_at < seconds else None

    def load(self) -> None:
        if time.monotonic() - self.reloaded_at < RELOAD_SECONDS:
            return
        first = self.loaded_at == -math.inf and not self.fault
        try:
            keys = load_keys(self.url)
        except LmsError as error:
            self.fault = str(error)
        else:
            self.keys, self.loaded_at, self.fault = keys, time.monotonic(), ""
        if not first:
            self.reloaded_at = time.monotonic()


@lru_cache(maxsize=1024)
def _cache(registration: UUID, url: str) -> _Cache:
    return _Cache(url)


def public_key(registration: Registration, kid: str, url: str = "") -> jwt.PyJWK:
    """From the registration's key set, or from another one that its LMS signs with."""
    cache = _cache(registration.uuid, url or registration.jwks_url)
    if key := cache.find(kid, FRESH_SECONDS):
        return key
    with cache.lock:
        if not cache.find(kid, FRESH_SECONDS):
            cache.load()
    if key := cache.find(kid, STALE_SECONDS):
        return key
    raise refuse("keys-unreachable", cache.fault) if cache.fault else refuse("key-unknown")

"""Authorised calls to one registration's services."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urljoin

import requests
from django.utils.translation import gettext as _
from requests.utils import parse_header_links

from foke_lti.lms import transport
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, LmsError, Throttled, Unavailable
from foke_lti.lms.models import Registration
from foke_lti.lms.tokens import access_token

T = TypeVar("T")

MOST_PAGES = 2000
# Seconds between the tries of one page, so that one fault does not lose a long list.
PAGE_WAITS = (0.2, 1.0)


def named_origins(registration: Registration) -> set[str]:
    """Those that the registration or its verified launches named."""
    named = [registration.auth_url, registration.token_url, registration.jwks_url]
    return {*map(transport.origin, named), *registration.origins} - {""}


class Service:
    def __init__(self, registration: Registration, scopes: list[str]) -> None:
        self.registration = registration
        self.scopes = scopes
        self._origins = named_origins(registration)
        self._token = ""

    def call(
        self, method: str, url: str, headers: dict[str, str], **options: Any
    ) -> requests.Response:
        """One call, made again with a new token if the LMS turns down the old one."""
        if not self.registration.enabled:
            raise Denied(_("FOKE's administrator has switched this LMS off."))
        if transport.origin(url) not in self._origins:
            raise Denied(
                _("The LMS pointed FOKE at a server that is not part of its registration.")
            )
        self._token = self._token or access_token(self.registration, self.scopes)
        renewed = False
        while True:
            bearer = {"Authorization": f"Bearer {self._token}"}
            try:
                return transport.call(method, url, headers=headers | bearer, **options)
            except LmsError as error:
                if error.status not in (401, 403):
                    raise
                if renewed or error.status == 403:
                    raise Denied(
                        _(
                            "The LMS does not let FOKE do this in the course. Its administrator "
                            "can check that FOKE is installed there and may use grades and class "
                            "lists."
                        ),
                        status=error.status,
                    ) from error
            self._token = access_token(self.registration, self.scopes, refused=self._token)
            renewed = True

    def pages(self, url: str, media_type: str, shape: type[T]) -> list[T]:
        """Every page of a list."""
        pages: dict[str, T] = {}
        while url:
            if url in pages or len(pages) == MOST_PAGES:
                raise LmsError(_("The LMS sent a list that never ends."))
            response = patiently(partial(self.call, "GET", url, {"Accept": media_type}))
            pages[url] = transport.read(response, shape)
            header = dialect_of(self.registration).mend_link_header(
                response.headers.get("Link", "")
            )
            following = [
                link["url"]
                for link in parse_header_links(header)
                for name, value in link.items()
                if name.lower() == "rel" and "next" in value.lower().split()
            ]
            url = urljoin(url, following[0]) if following else ""
        return list(pages.values())


def patiently(read: Callable[[], T]) -> T:
    """Make a call that changes nothing, again if it meets a passing fault."""
    for wait in PAGE_WAITS:
        try:
            return read()
        except Unavailable as error:
            asked = error.seconds if isinstance(error, Throttled) else 0
            # Without a status the call has already waited out its timeout.
            if not error.status or asked > PAGE_WAITS[-1]:
                raise
            time.sleep(max(wait, asked))
    return read()

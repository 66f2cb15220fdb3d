"""Every HTTP call to an LMS: where it may go, how long it may take, and what its failure means."""

import logging
import socket
import threading
from collections.abc import Callable, Mapping
from functools import cache
from http.cookiejar import DefaultCookiePolicy
from ipaddress import ip_address
from typing import Any, TypeVar
from urllib.parse import urlencode, urlsplit

import requests
from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError
from urllib3.util import parse_url

from foke_lti.lms.errors import Denied, LmsError, Throttled, Unavailable

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Seconds to connect, and to wait for the answer.
TIMEOUT = (5.0, 20.0)
LONGEST_RETRY_AFTER = 3600
_thread = threading.local()
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def origin(url: str) -> str:
    """As a browser writes it, read by the parser that makes the connection. Empty if invalid."""
    try:
        parts = parse_url(url)
    except ValueError:
        return ""
    usual = {"http": 80, "https": 443}.get(parts.scheme or "")
    if not usual or not parts.host:
        return ""
    return f"{parts.scheme}://{parts.host}" + (
        "" if parts.port in (None, usual) else f":{parts.port}"
    )


def with_query(url: str, query: Mapping[str, str]) -> str:
    """Add parameters and leave those already there exactly as they are."""
    parts = urlsplit(url)
    return parts._replace(query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl()


def check_address(url: str) -> None:
    """Raise Denied unless an LMS may live there. Private networks are normal for self-hosters."""
    site = origin(url)
    if not site:
        raise Denied(_("“{url}” is not a web address.").format(url=url[:200]))
    if not (site.startswith("https:") or settings.FOKE_LOOPBACK):
        raise Denied(
            _("FOKE talks to an LMS only over HTTPS, and not to {site}.").format(site=site)
        )


def _check_host(url: str) -> None:
    for *_kinds, place in socket.getaddrinfo(urlsplit(origin(url)).hostname, None):
        address = ip_address(place[0])
        address = getattr(address, "ipv4_mapped", None) or address
        own = address.is_loopback or address.is_unspecified
        if address.is_link_local or (own and not settings.FOKE_LOOPBACK):
            raise Denied(
                _("FOKE does not call {site}, which is local to its own server.").format(
                    site=origin(url)
                )
            )


def call(method: str, url: str, **options: Any) -> requests.Response:
    """The successful answer, or an LmsError. Redirects are not followed."""
    check_address(url)
    try:
        _check_host(url)
        options.setdefault("timeout", TIMEOUT)
        response = _session().request(method, url, allow_redirects=False, **options)
    except (OSError, ValueError) as error:
        logger.warning("%s %s failed: %s", method, origin(url), type(error).__name__)
        fault = _("The LMS at {site} did not answer.")
        if isinstance(error, requests.exceptions.SSLError):
            fault = _("The LMS at {site} has a certificate that FOKE's server does not trust.")
        raise Unavailable(fault.format(site=origin(url))) from error
    status = response.status_code
    if 200 <= status < 300:
        return response
    body = response.text
    logger.warning("%s %s answered %s: %r", method, url.partition("?")[0], status, body[:300])
    if status == 429 or (status == 403 and "rate limit exceeded" in body.lower()):
        wait = response.headers.get("Retry-After", "")
        raise Throttled(min(int(wait), LONGEST_RETRY_AFTER) if wait.isdecimal() else 0)
    if status >= 500 or status == 408:
        raise Unavailable(
            _("The LMS had a fault (HTTP {status}).").format(status=status),
            status=status,
            body=body,
        )
    refusal = LmsError(
        _("The LMS refused FOKE's request (HTTP {status}).").format(status=status),
        status=status,
        body=body,
    )
    refusal.headers = response.headers
    raise refusal


def read(response: requests.Response, shape: type[T]) -> T:
    """The body as JSON of that shape, whatever its Content-Type claims."""
    try:
        return _adapter(shape).validate_json(response.content)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        fault = _("FOKE could not read the LMS's answer: it is not the expected JSON.")
        if field:
            fault = _("FOKE could not read the LMS's answer: its “{field}” is missing or wrong.")
        raise Unavailable(fault.format(field=field)) from error


def _session() -> requests.Session:
    """One for each thread, so that connections are kept. It keeps no cookies between schools."""
    if not hasattr(_thread, "session"):
        _thread.session = requests.Session()
        _thread.session.headers["User-Agent"] = f"FOKE (+{settings.FOKE_URL})"
        _thread.session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    return _thread.session

"""Cookies that survive inside an LMS's frame when third-party cookies are blocked."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse


def set_frame_cookie(
    response: HttpResponse, name: str, value: str, *, path: str, max_age: int | None
) -> None:
    """Set a partitioned cookie. A `max_age` of 0 removes it."""
    response.set_cookie(name, value, path=path, max_age=max_age, secure=True, httponly=True)
    # Python's cookie class learns the Partitioned attribute only in 3.14.
    response.cookies[name]["samesite"] = "None; Partitioned"
    if _plain_http():
        # Safari and most scripts keep Secure cookies from http://, even on loopback.
        response.set_cookie(f"{name}-plain", value, path=path, max_age=max_age, httponly=True)


def frame_cookie(request: HttpRequest, name: str) -> str:
    """The cookie's value, or an empty string."""
    twin = request.COOKIES.get(f"{name}-plain", "") if _plain_http() else ""
    return request.COOKIES.get(name) or twin


def _plain_http() -> bool:
    return settings.FOKE_URL.startswith("http://")

"""Response headers that every page gets."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

# No frame-ancestors: every registered LMS frames these pages, and a frame without a launch's
# secret shows nothing. The admin's pages, which a cookie opens, forbid framing themselves.
POLICY = "default-src 'self'; img-src 'self' data: https:; object-src 'none'; base-uri 'none'"


def protect_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware

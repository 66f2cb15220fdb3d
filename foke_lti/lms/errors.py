"""What goes wrong between FOKE and an LMS, in words for the person who meets it."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


class Refusal(Exception):
    """A request that FOKE turns down. `who_mends` is a sentence saying who can do what."""

    def __init__(self, code: str, what_happened: str, who_mends: str, status: int = 400) -> None:
        super().__init__(what_happened)
        self.code = code
        self.what_happened = what_happened
        self.who_mends = who_mends
        self.status = status

    def page(self, request: HttpRequest) -> HttpResponse:
        context = {
            "title": _("FOKE could not open"),
            "detail": self.what_happened,
            "remedy": self.who_mends,
            "code": self.code,
        }
        return render(request, "problem.html", context, status=self.status)


def shows_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Refusal as refusal:
            return refusal.page(request)

    return guarded


class LmsError(Exception):
    """A call to the LMS failed. Its str() is a sentence for a teacher."""

    def __init__(self, sentence: str, *, status: int = 0, body: str = "") -> None:
        super().__init__(sentence)
        self.status = status
        self.body = body
        self.headers: Mapping[str, str] = {}  # of a refusal or a redirect


class Unavailable(LmsError):
    """A fault that passes. The LMS may or may not have done what it was asked."""


class Throttled(Unavailable):
    """The LMS did nothing and asks for a wait, of `seconds` if it said how long."""

    def __init__(self, seconds: float) -> None:
        super().__init__(_("The LMS asked FOKE to slow down. FOKE will try again."), status=429)
        self.seconds = seconds


class Denied(LmsError):
    """FOKE has no access until an admin mends the registration."""

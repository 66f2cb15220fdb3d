"""Admins sign in apart from LTI, by a one-time link that names them, and see one institution."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_lti.lms import tickets
from foke_lti.lms.errors import Refusal, shows_refusals
from foke_lti.lms.models import Institution, Registration
from foke_lti.privacy.models import Event
from foke_lti.site.admin.log import NAME_KEY, log
from foke_lti.site.headers import POLICY

View = Callable[..., Any]

SESSION_KEY = "admin_of"
SESSION_SECONDS = 8 * 3600


def never_framed(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = shows_refusals(view)(request, **kwargs)
        response["X-Frame-Options"] = "DENY"
        response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
        return response

    return guarded


def admin_page(view: View) -> View:
    """Calls the view with the signed-in admin's institution."""

    @never_framed
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        institution = Institution.objects.filter(pk=request.session.get(SESSION_KEY, 0)).first()
        if institution is None:
            raise Refusal(
                "admin-signed-out",
                _("These pages are for FOKE's administrators, and you are not signed in."),
                _("Run “foke admin” on FOKE's server to get a sign-in link."),
                status=403,
            )
        return view(request, institution, **kwargs)

    guarded.for_admins = True  # type: ignore[attr-defined]
    return guarded


def access_registration(institution: Institution, uuid: UUID) -> Registration:
    return get_object_or_404(institution.registrations, uuid=uuid)


def sign_in_url(institution: Institution, name: str = "") -> str:
    token = tickets.issue(institution, tickets.Purpose.SIGN_IN, holder=name)
    return settings.FOKE_URL + reverse("admin-sign-in", args=[token])


@never_framed
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    ticket = tickets.peek(token, tickets.Purpose.SIGN_IN)
    # Only the button uses the link up, since chat and mail programs fetch links to preview them.
    if request.method != "POST":
        return render(request, "admin/sign_in.html", {"ticket": ticket})
    with tickets.redeem(token, tickets.Purpose.SIGN_IN) as institution:
        request.session.flush()
        request.session[SESSION_KEY] = institution.pk
        request.session[NAME_KEY] = ticket.holder
        request.session.set_expiry(SESSION_SECONDS)
        log(request, institution, Event.Kind.SIGN_IN)
    return redirect("admin-home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    request.session.flush()
    return redirect("admin-home")

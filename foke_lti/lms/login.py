"""The first leg of a launch: give the browser a proof to keep, and send it back to the LMS."""

import uuid
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from foke_lti.lms import registrations
from foke_lti.lms.cookies import frame_cookie, set_frame_cookie
from foke_lti.lms.errors import shows_refusals
from foke_lti.lms.models import Registration
from foke_lti.lms.refusals import refuse
from foke_lti.lms.state import LIFETIME, State
from foke_lti.lms.transport import origin, with_query

HINTS = ["login_hint", "lti_message_hint"]
LONGEST_HINTS = 8000
PROBE = "foke-cookies"


@csrf_exempt
@shows_refusals
def login(request: HttpRequest, registration: uuid.UUID) -> HttpResponse:
    lms = registrations.for_launch(registration)
    given = request.POST if request.method == "POST" else request.GET
    hints = {name: given[name] for name in HINTS if given.get(name)}
    if not given.get("iss") or "login_hint" not in hints:
        raise refuse("not-a-launch")
    if sum(map(len, hints.values())) > LONGEST_HINTS:
        raise refuse("message-invalid", _("Its login hints are too long."))
    if given["iss"] != lms.issuer:
        raise refuse("wrong-platform", _("Its issuer differs."))
    if given.get("client_id") not in (None, "", lms.client_id):
        raise refuse("wrong-platform", _("Its client id differs."))

    target = given.get("lti_storage_target", "")[:100]
    framed = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame", "object", "embed")
    if framed and not target and not frame_cookie(request, PROBE):
        return _probe_cookies(request, lms, hints)
    state = State(uuid.uuid4().hex, target, {} if target else hints)
    authorize = with_query(
        lms.auth_url,
        {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": lms.client_id,
            "redirect_uri": lms.url("launch"),
            "state": state.signed(lms),
            "nonce": state.nonce,
            **hints,
        },
    )
    response: HttpResponse
    if target:
        page = {
            "state": state,
            "auth_origin": origin(lms.auth_url),
            "authorize": authorize,
            "without_storage": login_url(lms, hints),
        }
        response = render(request, "lms/store.html", page)
    else:
        response = HttpResponseRedirect(authorize)
    keep_proof(response, lms, state, int(LIFETIME.total_seconds()))
    return response


def _probe_cookies(request: HttpRequest, lms: Registration, hints: dict[str, str]) -> HttpResponse:
    """See whether the frame keeps cookies while the LMS's one-time hint can still serve a tab."""
    again = login_url(lms, hints)
    if "probed" in request.GET:
        return offer_new_tab(request, again)
    response = HttpResponseRedirect(with_query(again, {"probed": "1"}))
    set_frame_cookie(response, PROBE, "1", path=request.path, max_age=None)
    return response


def offer_new_tab(request: HttpRequest, url: str) -> HttpResponse:
    return render(request, "lms/new_tab.html", {"url": url}, status=400)


def login_url(registration: Registration, hints: dict[str, str]) -> str:
    return with_query(registration.url("login"), {"iss": registration.issuer, **hints})


def keep_proof(
    response: HttpResponse, registration: Registration, state: State, seconds: int
) -> None:
    path = urlsplit(registration.url("launch")).path
    set_frame_cookie(
        response, state.key, state.proof if seconds else "", path=path, max_age=seconds
    )

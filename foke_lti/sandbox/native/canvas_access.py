"""Canvas's OAuth2 for API keys, the checks before a REST call, and signed Live Events."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from foke_lti.sandbox import keys, tokens
from foke_lti.sandbox.addresses import with_query
from foke_lti.sandbox.canvas.access import not_found
from foke_lti.sandbox.canvas.names import SHARD, account_guid
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Enrolment, Site
from foke_lti.sandbox.native.acts import access_of
from foke_lti.sandbox.native.models import Item
from foke_lti.sandbox.pages.rendering import problem_page, show
from foke_lti.sandbox.wire import Refusal, View, bearer, endpoint, reply

CLIENT_ID = "44170000000000900"


@endpoint
def consent(request: HttpRequest, site: Site) -> HttpResponse:
    asked = request.GET
    if asked.get("client_id") != CLIENT_ID or not asked.get("redirect_uri", "").startswith("http"):
        return problem_page(request, "invalid_client: unknown client")
    answer = {"state": asked.get("state", "")}
    if {*asked.get("scope", "").split()} & {*access_of(site).lacks}:
        answer["error"] = "invalid_scope"
    elif request.method != "POST":
        return show(request, "consent", {"site": site})
    elif "cancel" in request.POST:
        answer["error"] = "access_denied"
    else:
        access = access_of(site)
        access.scopes = asked.get("scope", "").split()
        access.save()
        answer["code"] = tokens.issue_ticket(site, "code", {"for": asked["redirect_uri"]})
    return redirect(with_query(asked["redirect_uri"], **answer))


def user_grant(request: HttpRequest, site: Site) -> HttpResponse:
    access, sent = access_of(site), request.POST
    if (sent.get("client_id"), sent.get("client_secret")) != (CLIENT_ID, access.secret):
        raise Refusal(401, {"error": "invalid_client", "error_description": "invalid client"})
    body = {"token_type": "Bearer", "expires_in": tokens.LIFETIME}
    if sent["grant_type"] == "authorization_code":
        ticket = tokens.spend_ticket(site, "code", sent.get("code", ""))
        valid = ticket == {"for": sent.get("redirect_uri")}
        body["refresh_token"] = access.refresh_token = secrets.token_hex(16)
    else:
        valid = bool(access.refresh_token) and sent.get("refresh_token") == access.refresh_token
    if not valid:
        raise Refusal(400, {"error": "invalid_grant", "error_description": "not found"})
    body["access_token"] = access.access_token = secrets.token_hex(16)
    access.save()
    return reply(body)


def admit(request: HttpRequest, site: Site) -> None:
    if not bearer(request) or bearer(request) != access_of(site).access_token:
        refusal = Refusal(401, {"errors": [{"message": "Invalid access token."}]})
        refusal.response["WWW-Authenticate"] = 'Bearer realm="canvas-lms"'
        raise refusal


def rest(scope: str, method: str = "GET") -> Callable[[View], View]:
    """A call within a course. The view gets the course, and only the includes that are allowed."""

    def decorate(view: View) -> View:
        @service("api")
        @wraps(view)
        def wrapper(request: HttpRequest, site: Site, course: str, **kwargs: Any) -> HttpResponse:
            admit(request, site)
            access = access_of(site)
            needed = f"url:{method}|/api/v1/courses/:course_id{scope}"
            if needed in access.lacks or needed not in access.scopes or request.method != method:
                raise Refusal(
                    401, {"errors": [{"message": "Insufficient scopes on access token."}]}
                )
            kind, _, id = course.rpartition(":")
            found = site.courses.filter(**{"lti_id" if kind or not id.isdecimal() else "pk": id})
            if not found:
                raise not_found()
            includes = request.GET.getlist("include[]") if access.allows_includes else []
            return view(request, found[0], includes, **kwargs)

        return wrapper

    return decorate


def live_event(item: Item, student: Enrolment, name: str = "grade_change") -> str:
    """The body that Canvas posts with "Sign Payload" on. The sandbox signs with its LTI key."""
    site = item.course.site
    metadata = {
        "event_name": name,
        "event_time": timezone.now().isoformat(),
        "root_account_lti_guid": account_guid(site),
        "context_type": "Course",
        "context_id": str(SHARD + item.course_id),
    }
    body = {"assignment_id": str(SHARD + item.pk), "user_id": str(SHARD + student.person_id)}
    return keys.sign(site, {"metadata": metadata, "body": body})

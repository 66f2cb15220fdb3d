"""Setting up and testing an LMS's connector."""

import secrets
from dataclasses import asdict
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_lti.integration.connectors import choices, credentials
from foke_lti.integration.connectors.checking import check_connection, troubled
from foke_lti.integration.connectors.events import events_url
from foke_lti.integration.models import Connector, Feed
from foke_lti.lms.canvas.client import SCOPES, WRITE_SCOPE
from foke_lti.lms.canvas.events import EVENTS
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import LmsError, Refusal
from foke_lti.lms.models import Institution
from foke_lti.lms.moodle.client import CAPABILITIES, FUNCTIONS, WRITE_FUNCTIONS
from foke_lti.lms.native import Finding
from foke_lti.privacy.models import Event
from foke_lti.site.admin.access import access_registration, admin_page
from foke_lti.site.admin.connector_forms import CanvasForm, MoodleForm
from foke_lti.site.admin.grades import MOST_ROWS
from foke_lti.site.admin.log import log_lms

CONSENT = "canvas_consent"


@admin_page
def connector(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    registration = access_registration(institution, uuid)
    if registration.product not in credentials.PRODUCTS:
        raise Http404
    is_canvas = registration.product == "canvas"
    row = Connector.objects.filter(registration=registration).first()
    row = row or Connector(registration=registration)
    form = (CanvasForm if is_canvas else MoodleForm)(request.POST or None, row)
    if form.is_valid():
        form.save()
        log_lms(request, registration, Event.Kind.CONNECTOR)
        widened = row.writes and "writes" in form.changed_data
        if is_canvas and (widened or not row.sealed_refresh_token):
            return _ask_consent(request, row)
        check_connection(row)
        return redirect("admin-connector", uuid)
    feeds = Feed.objects.filter(course__context__registration=registration, is_on=True)
    page = {
        "institution": institution,
        "registration": registration,
        "lms": dialect_of(registration).name,
        "is_canvas": is_canvas,
        "connector": row,
        "form": form,
        "courses": feeds.count(),
        "troubled": troubled(registration).select_related("course__context")[:MOST_ROWS],
        "functions": FUNCTIONS,
        "capabilities": CAPABILITIES,
        "scopes": SCOPES,
        "for_writing": [WRITE_SCOPE] if is_canvas else sorted(WRITE_FUNCTIONS),
        "redirect_uri": credentials.redirect_uri(),
        "events": EVENTS,
        "events_url": row.event_keys_url and events_url(row),
    }
    return render(request, "admin/connector.html", page)


@require_POST
@admin_page
def act(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    row = get_object_or_404(Connector, registration=access_registration(institution, uuid))
    action = request.POST.get("action")
    if action == "authorise" and row.client_id:
        return _ask_consent(request, row)
    if action == "remove":
        for feed in Feed.objects.filter(course__context__registration=row.registration, is_on=True):
            choices.switch_off(feed.course, remove_results=False)
        row.delete()
        log_lms(request, row.registration, Event.Kind.DISCONNECTION)
    else:
        check_connection(row)
    return redirect("admin-connector", uuid)


def _ask_consent(request: HttpRequest, row: Connector) -> HttpResponse:
    state = secrets.token_urlsafe(32)
    request.session[CONSENT] = [state, row.id, row.address]
    try:
        return redirect(credentials.canvas_key(row).consent_url(state, writes=row.writes))
    except LmsError as error:
        return _failed(row, str(error))


@admin_page
def consented(request: HttpRequest, institution: Institution) -> HttpResponse:
    state, connector_id, address = request.session.pop(CONSENT, ["", 0, ""])
    own = Connector.objects.filter(registration__institution=institution, address=address)
    row = own.filter(id=connector_id).first()
    if row is None or not constant_time_compare(state, request.GET.get("state", "")):
        raise Refusal(
            "consent-unasked",
            _("This answer from Canvas is not the one that FOKE is waiting for."),
            _("Press “Authorise in Canvas” again on FOKE's admin page."),
        )
    if error_code := request.GET.get("error"):
        said = _("Canvas did not authorise FOKE ({code!r}).").format(code=error_code[:50])
        if error_code == "invalid_scope":
            said += " " + _("Give the API key every scope listed below.")
        return _failed(row, said)
    try:
        credentials.authorise(row, request.GET.get("code", ""))
    except LmsError as error:
        return _failed(row, str(error))
    check_connection(row)
    return redirect("admin-connector", row.registration.uuid)


def _failed(row: Connector, sentence: str) -> HttpResponse:
    row.findings, row.tested_at = [asdict(Finding("bad", sentence))], timezone.now()
    row.save(update_fields=["findings", "tested_at"])
    return redirect("admin-connector", row.registration.uuid)

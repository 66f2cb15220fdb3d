from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_lti.integration.connectors.checking import troubled
from foke_lti.lms import keys, outbox, registrations, tickets
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.dynamic import custom_variables
from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event
from foke_lti.site.admin.access import access_registration, admin_page
from foke_lti.site.admin.forms import Details, NewRegistration
from foke_lti.site.admin.grades import MOST_ROWS, RETRIED, count_failed, failures_of, retry_failed
from foke_lti.site.admin.log import log, log_lms
from foke_lti.site.admin.navigation import tell


@admin_page
def home(request: HttpRequest, institution: Institution) -> HttpResponse:
    listed = institution.registrations.annotate(course_count=Count("contexts")).order_by("pk")
    rows = [
        (each, dialect_of(each), count_failed(each), troubled(each).exists()) for each in listed
    ]
    return render(request, "admin/home.html", {"institution": institution, "rows": rows})


@require_POST
@admin_page
def invite(request: HttpRequest, institution: Institution) -> HttpResponse:
    log(request, institution, Event.Kind.INVITATION)
    page = {
        "institution": institution,
        "url": tickets.invitation_url(institution),
        "days": tickets.LIFETIMES[tickets.Purpose.REGISTER].days,
    }
    return render(request, "admin/invitation.html", page)


@admin_page
def new(request: HttpRequest, institution: Institution) -> HttpResponse:
    form = NewRegistration(request.POST or None)
    if form.is_valid():
        draft = registrations.draft(institution, **form.cleaned_data)
        return redirect("admin-details", draft.uuid)
    return render(request, "admin/new.html", {"institution": institution, "form": form})


@admin_page
def details(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    registration = access_registration(institution, uuid)
    page = {"institution": institution, "name": registration.name}
    form = Details(request.POST or None, instance=registration)
    if form.is_valid():
        registrations.amend(registration, form.changed_data)
        log_lms(request, registration, Event.Kind.LMS)
        return redirect("admin-registration", uuid)
    dialect = dialect_of(registration)
    addresses = {
        _("Tool URL, redirection URI and content selection URL"): registration.url("launch"),
        _("Initiate login URL"): registration.url("login"),
        _("Public key set URL"): registration.url("jwks"),
    }
    setup = {
        "form": form,
        "addresses": addresses,
        "config_url": dialect.config_file and registration.url(dialect.config_file),
        "variables": custom_variables(registration),
    }
    return render(request, "admin/details.html", page | setup)


@admin_page
def registration(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    shown = access_registration(institution, uuid)
    if not shown.client_id:
        return redirect("admin-details", uuid)
    deployments = shown.deployments.annotate(course_count=Count("contexts"))
    page = {
        "institution": institution,
        "registration": shown,
        "dialect": dialect_of(shown),
        "launched": shown.contexts.exists(),
        "deployments": deployments.order_by("-course_count", "pk")[:MOST_ROWS],
        "failures": failures_of(shown),
        "troubled": troubled(shown).count(),
        "keys": keys.published(shown),
        "overlap_days": keys.OVERLAP.days,
    }
    return render(request, "admin/registration.html", page)


@require_POST
@admin_page
def rotate(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    keys.rotate(rotated := access_registration(institution, uuid))
    log_lms(request, rotated, Event.Kind.ROTATION)
    return redirect("admin-registration", uuid)


@require_POST
@admin_page
def retry(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    retry_failed(access_registration(institution, uuid))
    tell(request, str(RETRIED))
    return redirect("admin-registration", uuid)


@require_POST
@admin_page
def switch(request: HttpRequest, institution: Institution, uuid: UUID) -> HttpResponse:
    switched = access_registration(institution, uuid)
    switched.enabled = request.POST.get("to") == "on"
    registrations.amend(switched, ["enabled"])
    log_lms(request, switched, Event.Kind.LMS_ON if switched.enabled else Event.Kind.LMS_OFF)
    if switched.enabled:
        outbox.retry_all(switched)
    return redirect("admin-registration", uuid)

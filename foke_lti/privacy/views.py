"""A student's page for their data."""

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from foke_lti.courses import ai
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.integration.erased import erasures_of
from foke_lti.privacy.erasure import readmit
from foke_lti.privacy.export import export
from foke_lti.privacy.models import Event
from foke_lti.privacy.outflow import prompts_leave
from foke_lti.privacy.people import Account
from foke_lti.privacy.retention import periods_of


@student_page
def my_data(request: HttpRequest, visit: Visit) -> HttpResponse:
    member, institution = visit.member, visit.course.context.registration.institution
    if action := request.POST.get("action"):
        if action == "readmit":
            readmit(institution, erasures_of(member), Event.Kind.RETURN)
            visit.tell(_("FOKE may read your results from the course again."))
        elif action in ("decline", "accept"):
            ai.decline(member, declines=action == "decline")
            visit.tell(
                _("AI is off for you.") if action == "decline" else _("Your choice is saved.")
            )
        return go(request.path)
    return show(
        request,
        visit,
        "privacy/my_data.html",
        available=ai.may_ask(visit.course),
        declined=ai.refusals_of(member).exists(),
        outside=prompts_leave(),
        periods=periods_of(institution),
        erased=erasures_of(member).exists(),
    )


@student_page
@require_POST
def download(request: HttpRequest, visit: Visit) -> FileResponse:
    """Of this course only: whoever can “log in as” a student here has no right to the others."""
    file, account = export([visit.member], complete=False), Account([visit.member])
    account.registration.institution.events.create(
        kind=Event.Kind.DOWNLOAD,
        references=account.reference,
        facts=[(gettext_noop("Course"), visit.course.title)],
    )
    return FileResponse(file, as_attachment=True, filename="my-foke-data.zip")


@student_page
@require_POST
def sign_out(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Signing out of the LMS tells FOKE nothing, and a browser's history would still open it."""
    Visit.objects.filter(member=visit.member).update(expires_at=timezone.now())
    return render(request, "privacy/signed_out.html")

"""Marks that have not reached an LMS."""

from typing import Any

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.homework.models import Return, Source
from foke_lti.integration.connectors.pulling import try_again
from foke_lti.lms import outbox
from foke_lti.lms.models import Institution, Registration
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.navigation import tell

MOST_ROWS = 100
RETRIED = gettext_lazy(
    "FOKE is sending the marks again. Any that the LMS refuses will come back to this list."
)


def _failed_returns(registration: Registration) -> QuerySet[Return]:
    rows = Return.objects.filter(member__course__context__registration=registration)
    stuck = rows.filter(state=Return.State.WAITING).exclude(source__problem="", source__barred="")
    return (rows.filter(state=Return.State.HELD) | stuck).filter(source__returns=True)


def failures_of(registration: Registration) -> list[dict[str, Any]]:
    """By course, column and reason, the commonest first. They name no student."""
    posted = outbox.failing(registration).values(
        "reason", course=F("column__context__title"), title=F("column__label")
    )
    returned = _failed_returns(registration).values(
        "reason",
        course=F("member__course__context__title"),
        title=F("source__homework__link__title"),
        problem=F("source__problem"),
        barred=F("source__barred"),
    )
    groups: list[dict[str, Any]] = [
        dict(group)
        for rows in (posted, returned)
        for group in rows.annotate(count=Count("pk")).order_by("-count")[:MOST_ROWS]
    ]
    for group in groups:
        group["reason"] = group["reason"] and _(group["reason"])  # stored in English
    return sorted(groups, key=lambda group: -group["count"])


def count_failed(registration: Registration) -> int:
    return outbox.failing(registration).count() + _failed_returns(registration).count()


def retry_failed(registration: Registration) -> None:
    outbox.retry_all(registration)
    for source in Source.objects.filter(pk__in=_failed_returns(registration).values("source")):
        with transaction.atomic():
            try_again(source)


@admin_page
def grades(request: HttpRequest, institution: Institution) -> HttpResponse:
    registrations = institution.registrations.order_by("pk")
    if request.method == "POST":
        for registration in registrations:
            retry_failed(registration)
        tell(request, str(RETRIED))
        return redirect("admin-grades")
    failed = [(each, failures) for each in registrations if (failures := failures_of(each))]
    return render(request, "admin/grades.html", {"institution": institution, "failed": failed})

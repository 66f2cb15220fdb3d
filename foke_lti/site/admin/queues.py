"""The background work that is owed to one institution."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from inspect import signature
from typing import get_args

from django.apps import apps
from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.jobs.lease import startable
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS, Job, Queue
from foke_lti.lms.models import Institution
from foke_lti.lms.outbox.lanes import LANES, run_lane
from foke_lti.privacy.graph import path_to
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.navigation import tell
from foke_lti.site.celery import app

# What a job's id names, by the name of its parameter.
SUBJECTS = {
    "institution_id": "lms.Institution",
    "tree_id": "tutor.SharedTree",
    "course_id": "courses.Course",
    "copy_id": "integration.CourseCopy",
    "upload_id": "integration.Upload",
    "member_id": "courses.Member",
    "mastery_id": "learning.Mastery",
    "homework_id": "homework.Homework",
    "submission_id": "homework.Submission",
    "draft_id": "tutor.Draft",
    "exchange_id": "tutor.Exchange",
    "hints_id": "tutor.Hints",
}
ABOUT = {
    "fast": (
        gettext_lazy("Mastery, next steps, grades and tutors' passages"),
        timedelta(minutes=1),
    ),
    "slow": (
        gettext_lazy("Uploads, class lists, connectors, maps and essays"),
        timedelta(minutes=10),
    ),
    "llm": (gettext_lazy("The language model"), timedelta(minutes=10)),
}


@dataclass(frozen=True)
class Backlog:
    name: str
    about: str
    running: int
    waiting: int
    later: int
    failing: int
    oldest: datetime | None
    stalled: bool


def declared() -> list[Job]:
    app.loader.import_default_modules()
    return list(JOBS.values())


def owed_to(institution: Institution) -> QuerySet[OwedJob]:
    lanes = Q(name=run_lane.name, registration__in=institution.registrations.values("pk"))
    names: dict[str, list[str]] = {}
    for job in declared():
        if job is not run_lane:
            (parameter,) = signature(job.function).parameters
            names.setdefault(SUBJECTS[parameter], []).append(job.name)
    theirs = lanes
    for label, jobs in names.items():
        model = apps.get_model(label)
        subjects = model._base_manager.filter(**{f"{path_to(model, Institution)}": institution.pk})
        # Or the database would list every mastery of the institution, for each owed job.
        wanted = subjects.filter(pk__in=OwedJob.objects.filter(name__in=jobs).values("subject"))
        theirs |= Q(name__in=jobs, subject__in=wanted.values("pk"))
    return OwedJob.objects.alias(registration=F("subject") / LANES).filter(theirs)


def backlog(queue: str, owed: QuerySet[OwedJob]) -> Backlog:
    names, now = [job.name for job in JOBS.values() if job.queue == queue], timezone.now()
    rows, held = owed.filter(name__in=names), Q(leased_until__gte=now)
    due = startable(rows).aggregate(waiting=Count("id"), oldest=Min("due_at"))
    rest = rows.aggregate(
        running=Count("id", filter=held),
        later=Count("id", filter=~held & Q(due_at__gt=now)),
        failing=Count("id", filter=Q(failures__gt=0)),
    )
    about, patience = ABOUT[queue]
    # A worker that is busy for another institution is not down.
    overdue = due["oldest"] is not None and now - due["oldest"] > patience
    stalled = overdue and not OwedJob.objects.filter(held, name__in=names).exists()
    return Backlog(queue, str(about), **due, **rest, stalled=stalled)


@admin_page
def queues(request: HttpRequest, institution: Institution) -> HttpResponse:
    owed = owed_to(institution)
    failing = owed.filter(failures__gt=0)
    if request.method == "POST":
        failing.update(due_at=timezone.now(), woken_at=None)
        tell(request, _("The failed jobs will start again within a few seconds."))
        return redirect("admin-queues")
    kinds = failing.values("name").annotate(
        count=Count("id"), tries=Max("failures"), next=Min("due_at"), example=Max("error")
    )
    page = {
        "institution": institution,
        "queues": [backlog(queue, owed) for queue in get_args(Queue)],
        "failures": kinds.order_by("-count"),
    }
    return render(request, "admin/queues.html", page)

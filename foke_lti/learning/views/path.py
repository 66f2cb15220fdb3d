"""A student's next steps and readings."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_core.planning.choices import DISMISSED_FOR, dismissed
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.learning.aids import Aids
from foke_lti.learning.links import address_of
from foke_lti.learning.models import Path, Profile, ReadingFeedback
from foke_lti.learning.outline import concept_in_sight, in_sight
from foke_lti.learning.practice import history_on
from foke_lti.learning.standing import current_path
from foke_lti.learning.steps import StoredStep, choices_of, steps_now
from foke_lti.learning.tracing import trace_member

SENT_TWICE = timedelta(minutes=1)


def path_context(visit: Visit) -> dict[str, Any]:
    path, pending = current_path(visit.member)
    steps = [step | {"address": _address(visit, step)} for step in steps_now(visit.member, path)]
    return {"path": path, "pending": pending, "steps": steps}


def _address(visit: Visit, step: StoredStep) -> str:
    return step["url"] or visit.url(step["kind"], step["subject"])


@student_page
def path(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(
        request,
        visit,
        "learning/path.html",
        profile=Profile.of(visit.member),
        dismissed=len(dismissed(choices_of(visit.member), timezone.now())),
        **path_context(visit),
    )


@student_page
@require_POST
@transaction.atomic
def choose(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Takes `choose` or `dismiss` with a step, or `restore`."""
    member, now, address = visit.member, timezone.now(), visit.url("path")
    path = Path.objects.filter(member=member).first()
    steps = {f"{step['kind']} {step['subject']}": step for step in (path.steps if path else [])}
    chosen = "choose" in request.POST
    if "restore" in request.POST:
        member.step_choices.filter(chosen=False, at__gt=now - DISMISSED_FOR).delete()
    elif step := steps.get(request.POST.get("choose" if chosen else "dismiss", "")):
        member.step_choices.create(
            kind=step["kind"], subject=step["subject"], chosen=chosen, at=now
        )
        # An activity in the LMS needs a tab of its own, which only a link can open.
        if chosen and not step["url"]:
            address = _address(visit, step)
    else:
        visit.tell(_("Your path has changed meanwhile. These are your steps now."))
    trace_member.owe(member.id)
    return go(address)


@student_page
def work(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    return go(address_of(visit, get_object_or_404(visit.course.links, id=link_id, is_open=True)))


@student_page
def read(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    member = visit.member
    row = concept_in_sight(visit.course, concept_id)
    if not (row and in_sight(visit.course)[row.id].readable):
        raise Http404
    if (verdict := request.POST.get("verdict")) in ReadingFeedback.Verdict.values:
        now = timezone.now()
        with transaction.atomic():
            member.readings.update_or_create(concept=row, defaults={"read_at": now})
            last = member.reading_feedback.filter(concept=row, at__gt=now - SENT_TWICE).last()
            if not last or last.verdict != verdict:
                member.reading_feedback.create(concept=row, verdict=verdict, at=now)
            trace_member.owe(member.id)
        onward = verdict == ReadingFeedback.Verdict.LEARNED and history_on(member, [row.id])
        return go(visit.url("practise", row.id) if onward else visit.url("path"))
    aids = Aids(member, row)
    return show(
        request,
        visit,
        "learning/read.html",
        422 if request.method == "POST" else 200,
        concept=row,
        lesson=row.lesson,
        aids=aids,
        round=aids.round(history_on(member, [row.id])),
        verdicts=list(ReadingFeedback.Verdict),
    )

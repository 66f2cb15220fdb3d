"""A student's next step, map and readings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Visit
from foke_lti.learning.links import address_of
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.standing import current_path
from foke_lti.learning.tracing import trace_member


def path_context(visit: Visit) -> dict[str, Any]:
    path, pending = current_path(visit.member)
    steps = [
        {**step, "address": step.get("url") or visit.url(step["kind"], step["subject"])}
        for step in (path.steps if path else [])
    ]
    return {"path": path, "pending": pending, "steps": steps}


@student_page
def path(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "learning/path.html", **path_context(visit))


@student_page
def work(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    return go(address_of(visit, get_object_or_404(visit.course.links, id=link_id, is_open=True)))


@student_page
def read(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    row = get_object_or_404(visible_concepts(visit.course), id=concept_id, lesson__is_open=True)
    if request.method == "POST":
        visit.member.readings.update_or_create(concept=row, defaults={"read_at": timezone.now()})
        trace_member.owe(visit.member.id)
        practisable = open_to_practise(visit.course).filter(tags__concept=row).exists()
        return go(visit.url("practise", row.id) if practisable else visit.url("path"))
    assert row.lesson
    taught = {source["section"] for source in row.sources if source["lesson"] == row.lesson.name}
    sections = [pair for pair in enumerate(row.lesson.document.sections) if pair[0] in taught]
    return show(
        request, visit, "learning/read.html", concept=row, lesson=row.lesson, sections=sections
    )

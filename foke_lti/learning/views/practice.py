"""Questions, one at a time, and what came of each answer."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_core.assessment.marking import Unanswered, mark
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.answering.form import question_form, read_response
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning import practice, retries
from foke_lti.learning.links import address_of
from foke_lti.learning.models import Evidence, Link
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.practice import Asking
from foke_lti.learning.views.path import path_context


@student_page
def practise(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    concept = get_object_or_404(visible_concepts(visit.course), id=concept_id)
    if request.method == "POST":
        return _take_answer(request, visit, concept.name)
    return _ask(request, visit, practice.ask_on(visit.member, [concept.id]), concept.name)


@student_page
def set_practice(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    link = get_object_or_404(visit.course.links, id=link_id, kind=Link.Kind.PRACTICE, is_open=True)
    if request.method == "POST":
        return _take_answer(request, visit, link.title, link)
    concept_ids = set(link.concepts.values_list("id", flat=True))
    return _ask(request, visit, practice.ask_in_set(visit.member, concept_ids), link.title)


@student_page
def check(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = get_object_or_404(visit.course.links, kind=Link.Kind.CHECK, is_open=True)
    asking, number, length = practice.ask_in_check(visit.member)
    heading = f"{link.title}: {number} of {length}" if length else link.title
    if request.method == "POST":
        return _take_answer(request, visit, heading, link)
    if asking is None and length:
        visit.tell("You have finished the opening check. Your path starts from your answers.")
        return go(visit.url("path"))
    return _ask(request, visit, asking, heading)


def _ask(request: HttpRequest, visit: Visit, asking: Asking | None, heading: str) -> HttpResponse:
    form = question_form(asking.content, asking.seed) if asking else None
    return show(request, visit, "learning/ask.html", heading=heading, asking=asking, form=form)


def _take_answer(
    request: HttpRequest, visit: Visit, heading: str, link: Link | None = None
) -> HttpResponse:
    asking = Asking.from_token(visit.member, request.POST.get("asking", ""))
    if asking is None:
        visit.tell("That question is no longer open, so your answer was not marked.")
        return go(request.path)
    response = read_response(asking.content, request.POST)
    in_check = link is not None and link.kind == Link.Kind.CHECK
    try:
        evidence = practice.answer(
            asking, response, Evidence.Source.CHECK if in_check else Evidence.Source.PRACTICE
        )
    except Unanswered as problem:
        form = question_form(asking.content, asking.seed, response=response)
        context = {"heading": heading, "asking": asking, "form": form, "problem": problem}
        return show(request, visit, "learning/ask.html", 422, **context)
    query = f"?{urlencode({'link': link.id})}" if link else ""
    return go(visit.url("answer", evidence.id) + query)


@student_page
def answer(request: HttpRequest, visit: Visit, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(
        visit.member.evidence.select_related("version"),
        id=evidence_id,
        attempt__isnull=False,
        question__is_open=True,
    )
    assert evidence.attempt
    content = evidence.version.question_content
    response, seed = evidence.attempt["response"], evidence.attempt["seed"]
    context = path_context(visit)
    link = visit.course.links.filter(id__in=ids_in(request.GET, "link"), is_open=True).first()
    done = visit.member.completions.filter(link=link).first() if link else None
    return show(
        request,
        visit,
        "learning/answer.html",
        form=question_form(content, seed, response=response, disabled=True),
        marked=mark(content, response, seed),
        masteries=visit.member.masteries.filter(
            concept__tags__question=evidence.question_id
        ).select_related("concept"),
        evidence=evidence,
        retry=retries.may_retry(evidence),
        link=link,
        link_done=done.share if done else 0,
        link_address=address_of(visit, link) if link else None,
        **context,
    )

"""Questions, one at a time, and what came of each answer."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_core.assessment.marking import Unanswered, mark
from foke_core.content.question import Response
from foke_core.content.variants import variant
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.answering.form import question_form, read_response
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning import placement, practice, retries
from foke_lti.learning.aids import Aids
from foke_lti.learning.completion import answered_in_foke, update_completion
from foke_lti.learning.links import address_of
from foke_lti.learning.models import Evidence, Link
from foke_lti.learning.outline import open_questions_by_concept, visible_concepts
from foke_lti.learning.pacing import local_now
from foke_lti.learning.practice import Asking
from foke_lti.learning.set_work import open_links
from foke_lti.learning.syllabus import syllabus_of
from foke_lti.learning.views.path import path_context

SKIPS_KEPT = 10


@student_page
def practise(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    concept = get_object_or_404(visible_concepts(visit.course), id=concept_id)
    history = practice.history_on(visit.member, [concept.id])
    context: dict[str, Any] = {"heading": concept.name}
    if history:
        aids = Aids(visit.member, concept)
        context |= {
            "aids": aids,
            "round": (round := aids.round(history)),
            "aided": round.wants_aids,
        }
    if request.method == "POST":
        return _take_answer(request, visit, context, concept=concept.id)
    asking = practice.ask_among(visit.member, history, ids_in(request.GET, "skip"))
    return _ask(request, visit, asking, context)


@student_page
def set_practice(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    link = get_object_or_404(open_links(visit.member), id=link_id, kind=Link.Kind.PRACTICE)
    since = visit.member.assigned.filter(link=link).values_list("at", flat=True).first()
    concept_ids = set(link.concepts.values_list("id", flat=True))
    concept_id, history = practice.next_in_set(visit.member, concept_ids, since)
    context: dict[str, Any] = {"heading": link.title}
    if concept_id and (concept := visit.course.concepts.filter(id=concept_id).first()):
        aids = Aids(visit.member, concept)
        whole = practice.history_on(visit.member, [concept.id])
        context |= {"aids": aids, "aided": aids.round(whole).wants_aids}
    if request.method == "POST":
        page = _take_answer(request, visit, context, link=link.id, concept=concept_id or "")
        # So that the set comes to an end without a worker.
        questions = open_questions_by_concept(visit.course)
        update_completion(visit.member, questions, answered_in_foke(visit.member))
        return page
    asking = practice.ask_among(visit.member, history, ids_in(request.GET, "skip"))
    return _ask(request, visit, asking, context)


@student_page
def check(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = get_object_or_404(visit.course.links, kind=Link.Kind.CHECK, is_open=True)
    syllabus = syllabus_of(visit.course, local_now(visit.member).date())
    done = placement.progress(visit.member, syllabus)
    if done.share >= 1:
        # Or, until a worker had run, their path would send them back here.
        visit.member.completions.update_or_create(link=link, defaults={"share": 1})
        right = sum(score >= 1 for score in done.scores.values())
        visit.tell(
            f"You have finished the opening check, with {right} of {len(done.scores)} right. "
            "It is not a grade: your path starts from your answers."
        )
        return go(visit.url("path"))
    number = f": {len(done.scores) + 1} of {done.length}" if done.length else ""
    context = {"heading": link.title + number, "in_check": True, "answered": done.scores}
    if request.method == "POST":
        return _take_answer(request, visit, context)
    question = placement.next_question(visit.member, syllabus, done.scores)
    return _ask(request, visit, Asking.of(visit.member, question) if question else None, context)


def _ask(
    request: HttpRequest,
    visit: Visit,
    asking: Asking | None,
    context: dict[str, Any],
    response: Response | None = None,
) -> HttpResponse:
    if asking and request.method == "GET":
        asking = practice.unanswered(visit.member, request.GET.get("resume", "")) or asking
    if asking:
        guided = context.get("aided") and context["aids"].level["guidance"] == 2
        if guided and asking.content.hints:
            asking = replace(asking, hints=1)
        skipped = [*ids_in(request.GET, "skip"), asking.version.question_id]
        context = context | {
            "form": question_form(asking.content, asking.seed, response=response),
            "hints": variant(asking.content, asking.seed).hints[: asking.hints],
            "skip": urlencode({"skip": skipped[-SKIPS_KEPT:]}, doseq=True),
        }
    status = 422 if "problem" in context else 200
    return show(request, visit, "learning/ask.html", status, asking=asking, **context)


def _take_answer(
    request: HttpRequest, visit: Visit, context: dict[str, Any], **query: object
) -> HttpResponse:
    asking = Asking.from_token(visit.member, request.POST.get("asking", ""))
    if asking is None:
        visit.tell("That question is no longer open, so your answer was not marked.")
        return go(request.path)
    in_check, response = "in_check" in context, read_response(asking.content, request.POST)
    # A second tab shows the check's question again, under another seed.
    if in_check and asking.version.question_id in context["answered"]:
        return go(request.path)
    source = Evidence.Source.CHECK if in_check else Evidence.Source.PRACTICE
    try:
        if in_check and "unknown" in request.POST:
            evidence = practice.admit_not_knowing(asking)
        else:
            evidence = practice.answer(asking, response, source)
    except Unanswered as problem:
        return _ask(request, visit, asking, context | {"problem": problem}, response)
    # The check shows no solutions on the way, since they would teach what it then asks.
    return go(
        request.path if in_check else f"{visit.url('answer', evidence.id)}?{urlencode(query)}"
    )


@student_page
def answer(request: HttpRequest, visit: Visit, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(
        visit.member.evidence.select_related("version"),
        id=evidence_id,
        attempt__isnull=False,
        question__is_open=True,
    )
    assert evidence.attempt
    content, seed = evidence.version.question_content, evidence.attempt["seed"]
    retry, response, problem = retries.may_retry(evidence), evidence.attempt["response"], None
    marked = mark(content, response, seed)
    if request.method == "POST":
        try:
            if retry and "reveal" in request.POST:
                retries.reveal(evidence)
            elif retry:
                response = read_response(content, request.POST)
                if response == evidence.attempt["response"]:
                    raise Unanswered("That is the answer that you gave before. Change it first.")
                practice.answer_again(evidence, response)
        except Unanswered as error:
            problem = error
    # An earlier try would show the solution while a later one is still open.
    latest = retries.tries(evidence)[-1]
    if not problem and (
        request.method == "POST" or (latest != evidence and retries.may_retry(latest))
    ):
        return go(f"{visit.url('answer', latest.id)}?{request.GET.urlencode()}")
    return show(
        request,
        visit,
        "learning/answer.html",
        422 if problem else 200,
        evidence=evidence,
        retry=retry,
        problem=problem,
        form=question_form(content, seed, response=response, disabled=not retry),
        marked=marked,
        masteries=visit.member.masteries.filter(
            concept__tags__question=evidence.question_id
        ).select_related("concept"),
        **_way_on(request, visit, missed=marked.score < 1),
    )


def _way_on(request: HttpRequest, visit: Visit, *, missed: bool) -> dict[str, Any]:
    """More of the same set or round, or else the next step."""
    context: dict[str, Any] = path_context(visit) | {"offer_step": True}
    concepts = visible_concepts(visit.course).filter(id__in=ids_in(request.GET, "concept"))
    if concept := concepts.first():
        context["aids"] = Aids(visit.member, concept)
    if link := open_links(visit.member).filter(id__in=ids_in(request.GET, "link")).first():
        done = visit.member.completions.filter(link=link).first()
        context |= {"link": link, "link_done": done.share if done else 0}
        if context["link_done"] < 1:
            context |= {"more": address_of(visit, link), "offer_step": False}
    elif concept:
        round = context["aids"].round(practice.history_on(visit.member, [concept.id]))
        if round.under_way:
            more = visit.url("practise", concept.id)
            # After a miss the path may know better than the round.
            elsewhere = any(step["address"] != more for step in context["steps"][:1])
            context |= {"more": more, "round": round, "offer_step": missed and elsewhere}
    return context

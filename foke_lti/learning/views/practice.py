"""Questions, one at a time."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_core.assessment.marking import Unanswered
from foke_core.content.question import Response
from foke_core.content.variants import variant
from foke_core.planning.rounds import minutes_for
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.answering.form import question_form, read_response
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning import placement, practice
from foke_lti.learning.aids import Aids
from foke_lti.learning.completion import update_completion
from foke_lti.learning.history import rows_by
from foke_lti.learning.models import Evidence, Link
from foke_lti.learning.outline import concept_in_sight
from foke_lti.learning.pacing import local_now
from foke_lti.learning.practice import Asking
from foke_lti.learning.set_work import open_link
from foke_lti.learning.syllabus import syllabus_of
from foke_lti.learning.tries import Tries
from foke_lti.learning.views.answer import lead_to

SKIPS_KEPT = 10

Setting = tuple[Tries, dict[str, Any]]  # the questions to choose among, and the page around them


@student_page
def practise(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    if not (concept := concept_in_sight(visit.course, concept_id)):
        raise Http404

    def setting() -> Setting:
        history = practice.history_on(visit.member, [concept.id])
        context: dict[str, Any] = {"heading": concept.name}
        if history:
            round = (aids := Aids(visit.member, concept)).round(history)
            context |= {"aids": aids, "round": round, "aided": round.wants_aids}
        return history, context

    if request.method == "POST":
        return _take_answer(request, visit, lambda: setting()[1], concept=concept.id)
    return _ask_among(request, visit, *setting())


@student_page
def set_practice(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    member = visit.member
    link, since = open_link(member, [link_id])
    if not link or link.kind != Link.Kind.PRACTICE:
        raise Http404
    concept_id, left, history = practice.next_in_set(member, link.concepts, since)
    context: dict[str, Any] = {"heading": link.title}
    if concept_id and (concept := concept_in_sight(visit.course, concept_id)):
        aids = Aids(member, concept)
        context |= {
            "aids": aids,
            "aided": aids.round(practice.history_on(member, [concept.id])).wants_aids,
            "minutes_left": minutes_for(left, aids.pace),
        }
    if request.method == "POST":
        return _take_answer(request, visit, lambda: context, link=link.id, concept=concept_id or "")
    return _ask_among(request, visit, history, context)


@student_page
def check(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = get_object_or_404(visit.course.links, kind=Link.Kind.CHECK, is_open=True)
    syllabus = syllabus_of(visit.course, local_now(visit.member).date())
    done = placement.progress(visit.member, syllabus, rows_by(visit.member))
    if done.share >= 1:
        # Or, until a worker had run, their path would send them back here.
        visit.member.completions.update_or_create(link=link, defaults={"share": 1})
        right = sum(score >= 1 for score in done.scores.values())
        visit.tell(
            _(
                "You have finished the opening check, with {right} of {total} right. "
                "It is not a grade: your path starts from your answers."
            ).format(right=right, total=len(done.scores))
        )
        return go(visit.url("path"))
    numbered = _("{title}: {number} of {total}").format(
        title=link.title, number=len(done.scores) + 1, total=done.length
    )
    context = {"heading": numbered if done.length else link.title, "in_check": True}
    if request.method == "POST":
        return _take_answer(request, visit, lambda: context, checked=done.scores)
    question = placement.next_question(visit.member, syllabus, done.scores)
    return _ask(request, visit, Asking.of(visit.member, question) if question else None, context)


def _ask_among(
    request: HttpRequest, visit: Visit, history: Tries, context: dict[str, Any]
) -> HttpResponse:
    asking = practice.ask_among(visit.member, history, ids_in(request.GET, "skip"))
    return _ask(request, visit, asking, context)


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
            "form": question_form(
                asking.content,
                asking.seed,
                response=response,
                language=visit.course.material_language,
            ),
            "hints": variant(asking.content, asking.seed).hints[: asking.hints],
            "skip": urlencode({"skip": skipped[-SKIPS_KEPT:]}, doseq=True),
        }
    status = 422 if "problem" in context else 200
    return show(request, visit, "learning/ask.html", status, asking=asking, **context)


def _take_answer(
    request: HttpRequest,
    visit: Visit,
    context: Callable[[], dict[str, Any]],
    checked: Collection[int] | None = None,
    **query: object,
) -> HttpResponse:
    """`context` is for asking again. In the opening check, `checked` are its questions so far."""
    asking = Asking.from_token(visit.member, request.POST.get("asking", ""))
    if asking is None:
        visit.tell(_("That question is no longer open, so your answer was not marked."))
        return go(request.path)
    in_check, response = checked is not None, read_response(asking.content, request.POST)
    # A second tab shows the check's question again, under another seed.
    if asking.version.question_id in (checked or ()):
        return go(request.path)
    source = Evidence.Source.CHECK if in_check else Evidence.Source.PRACTICE
    try:
        if in_check and "unknown" in request.POST:
            evidence = practice.admit_not_knowing(asking)
        else:
            evidence = practice.answer(asking, response, source)
    except Unanswered as problem:
        return _ask(request, visit, asking, context() | {"problem": problem}, response)
    if in_check:
        # It shows no solutions on the way, since they would teach what it then asks.
        return go(request.path)
    if "link" in query:
        # So that the set comes to an end without a worker.
        update_completion(visit.member, rows_by(visit.member))
    return lead_to(request, visit, evidence, urlencode(query))

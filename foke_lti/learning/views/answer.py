"""What came of an answer, another try at it, and the way on."""

from copy import copy
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from foke_core.assessment.marking import Unanswered, mark
from foke_core.content.question import Response
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.answering.form import question_form, read_response
from foke_lti.courses.models import Member, Question, Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning import practice, retries
from foke_lti.learning.aids import Aids
from foke_lti.learning.links import address_of
from foke_lti.learning.models import Evidence, Mastery
from foke_lti.learning.outline import concept_in_sight, in_sight, tags_of
from foke_lti.learning.set_work import open_link, shares_of
from foke_lti.learning.standing import masteries_on
from foke_lti.learning.tracing import trace_member
from foke_lti.learning.views.path import path_context
from foke_lti.prepared import Prepared


@student_page
def answer(request: HttpRequest, visit: Visit, evidence_id: int) -> HttpResponse:
    polling = request.method == "GET" and request.headers.get("HX-Trigger") == "live"
    # When workers fall behind, polls multiply. They must not take what the workers need.
    if polling and trace_member.wait_for(visit.member_id):
        return HttpResponse(status=204)
    if not (evidence := _answer.first(visit.member_id, evidence_id)) or not evidence.attempt:
        raise Http404
    evidence.member, retry = visit.member, retries.may_retry(evidence)
    if polling:
        aftermath = _aftermath(request, visit, evidence, retry=retry, pending=False)
        return show(request, visit, "learning/aftermath.html", **aftermath)
    if request.method != "POST":
        return _page(request, visit, evidence, retry=retry)
    if retry and "reveal" in request.POST:
        retries.reveal(evidence)
    elif retry:
        response = read_response(evidence.version.question_content, request.POST)
        try:
            if response == evidence.attempt["response"]:
                raise Unanswered(_("That is the answer that you gave before. Change it first."))
            made = practice.answer_again(evidence, response)
        except Unanswered as problem:
            return _page(request, visit, evidence, retry=retry, refused=(response, problem))
        return lead_to(request, visit, made, request.GET.urlencode())
    return _go_to(visit, retries.tries(evidence)[-1], request.GET.urlencode())


def lead_to(request: HttpRequest, visit: Visit, evidence: Evidence, query: str) -> HttpResponse:
    """A new answer's page. htmx gets it at once, which saves a phone the redirect's round trip."""
    if "HX-Request" not in request.headers:
        return _go_to(visit, evidence, query)
    onward = copy(request)
    onward.method, onward.path = "GET", visit.url("answer", evidence.id)
    onward.GET, onward.META = QueryDict(query), request.META | {"QUERY_STRING": query}
    response = _page(onward, visit, evidence, retry=retries.may_retry(evidence))
    response["HX-Push-Url"] = onward.get_full_path()
    return response


def _go_to(visit: Visit, evidence: Evidence, query: str) -> HttpResponse:
    return go(f"{visit.url('answer', evidence.id)}?{query}")


def _page(
    request: HttpRequest,
    visit: Visit,
    evidence: Evidence,
    *,
    retry: bool,
    refused: tuple[Response, Unanswered] | None = None,
) -> HttpResponse:
    # An earlier try would show the solution while a later one is still open.
    if (
        not retry
        and (latest := retries.tries(evidence)[-1]) != evidence
        and retries.may_retry(latest)
    ):
        return _go_to(visit, latest, request.GET.urlencode())
    assert evidence.attempt
    content, seed = evidence.version.question_content, evidence.attempt["seed"]
    response, problem = refused or (evidence.attempt["response"], None)
    pending, language = trace_member.wait_for(visit.member_id), visit.course.material_language
    return show(
        request,
        visit,
        "learning/answer.html",
        422 if problem else 200,
        evidence=evidence,
        problem=problem,
        form=question_form(content, seed, response=response, disabled=not retry, language=language),
        marked=mark(content, evidence.attempt["response"], seed),
        **_aftermath(request, visit, evidence, retry=retry, pending=pending),
    )


def _aftermath(
    request: HttpRequest, visit: Visit, evidence: Evidence, *, retry: bool, pending: bool
) -> dict[str, Any]:
    """Their new mastery. Then more of the same set or round, or else the next step."""
    member = visit.member
    context: dict[str, Any] = {"retry": retry, "pending": pending, "offer_step": True}
    concepts = (concept_in_sight(visit.course, id) for id in ids_in(request.GET, "concept"))
    if concept := next(filter(None, concepts), None):
        context["aids"] = Aids(member, concept)
    if not pending:
        context["masteries"] = _masteries_on(member, evidence.question_id)
    if link := open_link(member, ids_in(request.GET, "link"))[0]:
        context |= {"link": link, "link_done": shares_of(member).get(link.id, 0)}
        if context["link_done"] < 1:
            context |= {"more": address_of(visit, link), "offer_step": False}
    elif (
        concept
        and (round := context["aids"].round(practice.history_on(member, [concept.id]))).under_way
    ):
        # After a miss the path may know better than the round.
        more = visit.url("practise", concept.id)
        context |= {"more": more, "round": round, "offer_step": evidence.score < 1}
    if context["offer_step"] and not (pending or retry):
        context |= path_context(visit)
        if "round" in context:
            context["offer_step"] = any(step["address"] != more for step in context["steps"][:1])
    return context


def _masteries_on(member: Member, question_id: int) -> list[tuple[str, Mastery]]:
    seen = in_sight(member.course)
    ids = [id for id in tags_of(member.course).get(question_id, ()) if id in seen]
    return [(seen[row.concept_id].name, row) for row in masteries_on(member.id, ids)]


@Prepared
def _answer(member_id: int, evidence_id: int) -> QuerySet[Evidence]:
    is_open = Question.objects.filter(id=OuterRef("question"), is_open=True)
    rows = Evidence.objects.select_related("version")
    return rows.filter(Exists(is_open), member=member_id, id=evidence_id)

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from foke_core.tutoring.values import LONGEST_QUESTION
from foke_lti.courses.access import go, member_page, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning import retries
from foke_lti.learning.fields import Passage
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.support import decisions
from foke_lti.tutor import prompts
from foke_lti.tutor.conversations import ask, questions_left
from foke_lti.tutor.hints import take_hint
from foke_lti.tutor.models import Conversation, Exchange, Prompt, Tutor
from foke_lti.tutor.showing import Addresses
from foke_lti.tutor.tutors import first_tutor, shared_with, trees_of, tutors_of

SHOWN = 10
LONGEST_REPORT = 1000
USED_UP = _("You have asked all the questions that this tutor takes in 24 hours. Come back later.")


class AskForm(forms.Form):
    question = Passage(
        label=_("What would you like explained?"), max_length=LONGEST_QUESTION, rows=2
    )


@student_page
def tutor(request: HttpRequest, visit: Visit) -> HttpResponse:
    chosen = tutors_of(visit.course).filter(is_open=True).first() or first_tutor(visit.course)
    return _chat_with(request, visit, chosen)


@student_page
def other_tutor(request: HttpRequest, visit: Visit, tutor_id: int) -> HttpResponse:
    chosen = get_object_or_404(visit.course.tutors, id=tutor_id, is_open=True)
    return _chat_with(request, visit, chosen)


@student_page
def conversation(request: HttpRequest, visit: Visit, conversation_id: int) -> HttpResponse:
    return _chat(request, visit, get_object_or_404(visit.member.conversations, id=conversation_id))


def _chat_with(request: HttpRequest, visit: Visit, chosen: Tutor) -> HttpResponse:
    return _chat(request, visit, visit.member.conversations.get_or_create(tutor=chosen, key="")[0])


def _chat(request: HttpRequest, visit: Visit, chat: Conversation) -> HttpResponse:
    form = AskForm(request.POST or None)
    if form.is_valid():
        after = next(iter(ids_in(request.POST, "after")), None)
        if not chat.tutor.is_open:
            form.add_error("question", _("Your teacher has switched this tutor off."))
        elif ask(
            chat, form.cleaned_data["question"], is_goal="courses" in request.POST, after=after
        ):
            return go(request.path)
        else:
            form.add_error("question", USED_UP)
    addresses = Addresses(visit)
    newest = chat.exchanges.select_related("prompt").order_by("-id")
    rows = Paginator(newest, SHOWN).get_page(request.GET.get("page"))
    replies = [addresses.show(row) for row in rows]
    concepts = visible_concepts(visit.course).filter(key__in=[row.concept for row in rows])
    by_key = {concept.key: concept for concept in concepts}
    return show(
        request,
        visit,
        "tutor/tutor.html",
        422 if form.errors else 200,
        form=form,
        chat=chat,
        page=rows,
        tutors=visit.course.tutors.filter(is_open=True),
        has_catalogue=not chat.key and trees_of(chat.tutor).filter(is_catalogue=True).exists(),
        left=questions_left(visit.member, chat.tutor),
        replies=[(reply, by_key.get(reply.exchange.concept)) for reply in replies],
        pending=bool(replies) and replies[0].pending,
    )


@student_page
@require_POST
def react(request: HttpRequest, visit: Visit, exchange_id: int) -> HttpResponse:
    """Rate a reply, or report it."""
    own = Exchange.objects.filter(conversation__member=visit.member)
    exchange = get_object_or_404(own, id=exchange_id)
    if "report" in request.POST:
        exchange.report = request.POST["report"].replace("\0", "").strip()[:LONGEST_REPORT]
        exchange.report_read = False
    else:
        exchange.helpful = request.POST.get("helpful") == "yes"
        if exchange.prompt and exchange.claims:
            _rate(exchange.prompt, helpful=exchange.helpful)
    exchange.save(update_fields=["helpful", "report", "report_read"])
    return show(request, visit, "tutor/reactions.html", exchange=exchange)


@student_page
@require_POST
def rate_prompt(request: HttpRequest, visit: Visit, prompt_id: int) -> HttpResponse:
    prompt = get_object_or_404(visit.member.prompts, id=prompt_id)
    _rate(prompt, helpful=request.POST.get("helpful") == "yes")
    prompt.refresh_from_db()
    return show(request, visit, "tutor/rating.html", prompt=prompt)


def _rate(prompt: Prompt, *, helpful: bool) -> None:
    """Both the template and the support weights that filled it are rewarded."""
    prompts.rate(prompt, helpful=helpful)
    made = prompt.member.support_decisions.filter(
        concept__key=prompt.concept, made_at__lte=prompt.at
    )
    if "support" in prompt.facts and (decision := made.order_by("made_at").last()):
        decisions.rate(decision, helpful=helpful)


@student_page
def hints(request: HttpRequest, visit: Visit, evidence_id: int) -> HttpResponse:
    evidence = get_object_or_404(
        visit.member.evidence, id=evidence_id, attempt__isnull=False, question__is_open=True
    )
    if not retries.tries(evidence):
        raise Http404
    if (
        request.method == "POST"
        and retries.may_retry(evidence)
        and first_tutor(visit.course).is_open
    ):
        take_hint(evidence)
    return show(request, visit, "tutor/hints.html", evidence=evidence)


@member_page
def shared_tree(request: HttpRequest, visit: Visit, tree_id: int) -> HttpResponse:
    tree = get_object_or_404(shared_with(visit.course), id=tree_id)
    sections = list(enumerate(tree.document.sections))
    return show(request, visit, "tutor/shared_tree.html", lesson=tree, sections=sections)

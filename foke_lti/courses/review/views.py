"""The review page: one question at a time, decided with one tap or key."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.db.models import Count, Max, Q, Sum
from django.db.models.functions import TruncDate
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy, ngettext

from foke_core.language.chat import is_local
from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.ai import who_objects
from foke_lti.courses.ai_switch import switch_ai
from foke_lti.courses.answering.form import question_form
from foke_lti.courses.models import Course, Question, Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.review import decisions
from foke_lti.courses.trees import concept_menu
from foke_lti.courses.views.inputs import ids_in

MOST_SKIPPED = 100  # that an address remembers
LOG_DAYS = 60
GONE = gettext_lazy("That concept is no longer on the map. Choose again.")


class OfferForm(forms.Form):
    offered = forms.CharField(max_length=200)
    confidence = forms.FloatField(min_value=0, max_value=1)


def save_choice(question: Question, data: QueryDict) -> bool:
    form, offer = OfferForm(data), None
    if form.is_valid():
        offer = decisions.Offer(form.cleaned_data["offered"], form.cleaned_data["confidence"])
    return decisions.choose_tags(question, ids_in(data, "concept"), offer)


@teacher_page
def review(request: HttpRequest, visit: Visit) -> HttpResponse:
    course, query = visit.course, request.GET
    skipped, sure = ids_in(query, "skip")[-MOST_SKIPPED:], "sure" in query

    def address(**more: int | list[int]) -> str:
        kept = {"skip": skipped, "sure": [1] * sure} | more
        return f"{request.path}?{urlencode(kept, doseq=True)}"

    problem = ""
    if request.method == "POST":
        if "accept" in request.POST:
            count = decisions.accept_the_rest(course)
            told = ngettext(
                "Accepted the tags of {count} question.",
                "Accepted the tags of {count} questions.",
                count,
            )
            visit.tell(told.format(count=count))
            return go(request.path)
        if "again" in request.POST:
            decisions.review_again(course)
            return go(request.path)
        row = get_object_or_404(course.questions, id__in=ids_in(request.POST, "question")[:1])
        if save_choice(row, request.POST):
            return go(address(last=row.id))
        problem = str(GONE)

    last = course.questions.filter(id__in=ids_in(query, "last")).first()
    question = course.questions.filter(id__in=ids_in(query, "question")).first()
    question = question or decisions.next_question(course, skipped, last, sure=sure)
    context: dict[str, Any] = {
        "question": question,
        "problem": problem,
        "here": address(),
        "sure": sure,
        "skipped": skipped,
        "bands": (bands := decisions.agreement(course)),
        "waiting": sum(band.waiting for band in bands),
        "checked": sum(band.checked for band in bands),
        "progress": progress_of(course),
        "counts": course.questions.aggregate(
            confirmed=Count("id", filter=Q(confirmed=True)),
            accepted=Count("id", filter=Q(accepted=True)),
        ),
    }
    if last:
        context |= {"last": last, "back": address(question=last.id)}
    if question:
        context |= _asking(course, question) | {"skip": address(skip=[*skipped, question.id])}
    return show(request, visit, "review/review.html", 409 if problem else 200, **context)


def _asking(course: Course, question: Question) -> dict[str, object]:
    concepts, tags = decisions.choices(question), question.tags.count()
    options = [[concept] for concept in concepts]
    if tags > 1:
        options.insert(0, concepts[:tags])
    return {
        "preview": question_form(
            question.content, question.id, disabled=True, language=course.material_language
        ),
        "options": options[:9],
        "has_tags": tags > 0,
        "offer": decisions.offer_for(question, concepts[0] if tags else None),
        "trees": concept_menu(course),
    }


@teacher_page
def ai_use(request: HttpRequest, visit: Visit) -> HttpResponse:
    if to := request.POST.get("to"):
        institution = visit.course.context.registration.institution
        switch_ai(institution, visit.course, on=to == "on", teacher=visit.member)
        return go(request.path)
    days = (
        visit.course.llm_batches.values("model", "prompt_version", day=TruncDate("at"))
        .annotate(read=Sum("questions"), failed=Sum("unusable"), last=Max("at"))
        .order_by("-last")[:LOG_DAYS]
    )
    return show(
        request,
        visit,
        "review/ai.html",
        days=days,
        objector=who_objects(visit.course),
        is_local=is_local(settings.FOKE_LLM),
        progress=progress_of(visit.course),
    )

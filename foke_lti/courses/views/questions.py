from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foke_core.annotation.steps import steps_by_llm
from foke_lti.courses import bank
from foke_lti.courses.access import go, material_page, show
from foke_lti.courses.annotation import analyses_of, question_texts
from foke_lti.courses.answering.form import question_form
from foke_lti.courses.models import Course, Insight, Question, Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.review.decisions import offer_for, waiting
from foke_lti.courses.review.insights import current_steps
from foke_lti.courses.review.views import GONE, save_choice
from foke_lti.courses.trees import concept_menu
from foke_lti.courses.views.inputs import ids_in

PAGE_SIZE = 25


@material_page
def questions(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    rows = _filtered(course, request.GET)
    if request.method == "POST":
        if "question" in request.POST:
            rows = rows.filter(id__in=ids_in(request.POST, "question"))
        is_open = "open" in request.POST
        count = bank.open_questions(course, rows, is_open=is_open)
        opened = ngettext(
            "{count} question opened to students.", "{count} questions opened to students.", count
        )
        closed = ngettext(
            "{count} question closed to students.", "{count} questions closed to students.", count
        )
        visit.tell((opened if is_open else closed).format(count=count))
        return go(request.get_full_path())
    # With a join, PostgreSQL reads the versions of every course.
    listed = rows.prefetch_related("version", "tags__concept").order_by("id")
    return show(
        request,
        visit,
        "courses/questions.html",
        page=Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        trees=concept_menu(course),
        to_review=waiting(course).count(),
        chosen=ids_in(request.GET, "concept"),
        progress=progress_of(course),
    )


@material_page
def question(request: HttpRequest, visit: Visit, question_id: int) -> HttpResponse:
    course = visit.course
    row = get_object_or_404(course.questions.select_related("version"), id=question_id)
    refused = request.method == "POST" and not save_choice(row, request.POST)
    if request.method == "POST" and not refused:
        visit.tell(_("Saved. FOKE will use your choice to improve its other tags."))
        return go(request.path)
    tags = list(row.tags.select_related("concept"))
    return show(
        request,
        visit,
        "courses/question.html",
        409 if refused else 200,
        problem=GONE if refused else "",
        question=row,
        preview=question_form(
            row.content, row.id, disabled=True, language=course.material_language
        ),
        tags=tags,
        offer=offer_for(row, tags[0].concept if tags else None),
        trees=concept_menu(course),
        **_insight(course, row),
    )


def _insight(course: Course, row: Question) -> dict[str, Any]:
    insight = Insight.objects.filter(question=row).first() or Insight(similar=[], steps=[])
    [text], analysis = question_texts([row]), analyses_of([row]).get(str(row.id))
    steps = current_steps(text, analysis, insight.steps)
    keys = {key for step in steps for key in step["concepts"]}
    concepts = {concept.key: concept for concept in course.concepts.filter(key__in=keys)}
    alike = course.questions.filter(key__in=insight.similar).select_related("version")
    return {
        "steps": [
            step | {"concepts": [c for key, c in concepts.items() if key in step["concepts"]]}
            for step in steps
        ],
        "steps_by_llm": steps_by_llm(text, analysis),
        "similar": sorted(alike, key=lambda other: insight.similar.index(other.key)),
    }


def _filtered(course: Course, query: QueryDict) -> QuerySet[Question]:
    rows = bank.bank(course)
    if concepts := ids_in(query, "concept"):
        rows = rows.filter(tags__concept=concepts[0])
    if words := query.get("words", "").replace("\0", "").strip():
        rows = rows.filter(name__icontains=words) | rows.filter(
            version__content__text__icontains=words
        )
    return rows

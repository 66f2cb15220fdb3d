"""The teacher's pages for setting a homework: its task, rubric, exemplars and extensions."""

from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_core.content.rubric import Criterion
from foke_lti.courses.access import class_page, go, members_of, show, students_of, teacher_page
from foke_lti.courses.answering.essays import homework_from
from foke_lti.courses.models import Course, Member, Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.homework.assignments import homeworks_of, new_homework, save_homework, save_rubric
from foke_lti.homework.criteria import concepts_by_criterion
from foke_lti.homework.deadlines import position_of
from foke_lti.homework.forms.marking import ExemplarForm
from foke_lti.homework.forms.rubric import rubric_form, usable
from foke_lti.homework.forms.setting import ExtensionForm, HomeworkForm
from foke_lti.homework.models import Homework
from foke_lti.homework.starter import starter_rubric
from foke_lti.homework.suggestions import read_again
from foke_lti.learning.tracing import trace_member

Kind = Homework.Kind


@class_page
def homeworks(request: HttpRequest, visit: Visit) -> HttpResponse:
    work = Q(submissions__current=True, submissions__member__in=students_of(visit, filtered=False))
    appealed = Q(submissions__appeal__isnull=False, submissions__appeal__answered_at=None)
    rows = homeworks_of(visit.course).annotate(
        handed_in=Count("submissions", filter=work),
        released=Count(
            "submissions", filter=work & Q(submissions__mark__released_at__isnull=False)
        ),
        appeals=Count("submissions", filter=work & appealed),
    )
    return show(request, visit, "homework/list.html", homeworks=rows)


def _done(visit: Visit, homework: Homework) -> HttpResponse:
    return go(visit.url("picker") if visit.deep_link else visit.url("homework", homework.pk))


@teacher_page
def edit_homework(request: HttpRequest, visit: Visit, link_id: int | None = None) -> HttpResponse:
    if link_id is None:
        kind = request.POST.get("kind") or request.GET.get("kind")
        homework = new_homework(visit.course, kind if kind in Kind.values else Kind.SHORT_ANSWER)
    else:
        homework = get_object_or_404(homeworks_of(visit.course), link=link_id)
    form = HomeworkForm(request.POST or None, homework, homework_from(visit.course, request.GET))
    if form.is_valid():
        link = homework.link
        save_homework(homework, **{"title": link.title, "due_at": link.due_at, **form.cleaned_data})
        if link_id is None and homework.kind == Kind.ESSAY:
            return go(visit.url("rubric", homework.pk))
        return _done(visit, homework)
    return show(
        request,
        visit,
        "homework/edit.html",
        422 if form.errors else 200,
        form=form,
        homework=homework,
        kinds=Kind.choices,
        in_course=homework.link.is_open or homework.link.opens_at_launch,
    )


def _rubrics_on_offer(course: Course, but: Homework) -> dict[str, tuple[str, list[Criterion]]]:
    essays = homeworks_of(course).exclude(rubric=[]).exclude(pk=but.pk)
    return {
        **{f"file-{row.id}": (row.name, row.rubric.criteria) for row in course.rubrics.all()},
        **{f"essay-{row.pk}": (row.link.title, row.criteria) for row in essays},
    }


@teacher_page
def rubric(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    homework = get_object_or_404(homeworks_of(visit.course), link=link_id, kind=Kind.ESSAY)
    offered = _rubrics_on_offer(visit.course, homework)
    copied = offered.get(request.GET.get("copy", ""), ("", []))[1]
    form = rubric_form(
        request.POST or None,
        usable(copied) or homework.criteria or starter_rubric(),
        concepts_by_criterion(homework),
        list(visit.course.concepts.all()),
    )
    if form.is_valid():
        save_rubric(homework, *form.read())
        return go(request.path) if "more" in request.POST else _done(visit, homework)
    context = {"homework": homework, "form": form, "offered": offered, "copied": copied}
    return show(request, visit, "homework/rubric.html", 422 if form.is_bound else 200, **context)


@teacher_page
def exemplars(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    written = homeworks_of(visit.course).exclude(kind=Kind.CODE)
    homework = get_object_or_404(written, link=link_id)
    form = ExemplarForm(request.POST or None, homework)
    if "remove" in request.POST or form.is_valid():
        with transaction.atomic():
            if "remove" in request.POST:
                homework.exemplars.filter(id__in=ids_in(request.POST, "remove")).delete()
            else:
                said = {name: form.cleaned_data[name] for name in ("text", "note", "shown")}
                homework.exemplars.create(scores=form.scores, out_of=homework.out_of, **said)
            read_again.owe(homework.pk)
        return go(request.path)
    status = 422 if form.errors else 200
    return show(request, visit, "homework/exemplars.html", status, homework=homework, form=form)


def _extended(homework: Homework, member: Member) -> str:
    position = position_of(homework, member)
    if homework.pulled or not position.refusal:
        return _("{name} has an extension.").format(name=member.label)
    if position.terms.closed:
        return _("{name} has an extension, but cannot hand in without a later date.").format(
            name=member.label
        )
    return _("{name} has an extension, but cannot hand in without an extra attempt.").format(
        name=member.label
    )


@class_page
def extensions(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    homework = get_object_or_404(homeworks_of(visit.course), link=link_id)
    granted = homework.extensions.filter(member__in=members_of(visit))
    if "remove" in request.POST:
        removed = granted.filter(id__in=ids_in(request.POST, "remove"))
        trace_member.owe(*removed.values_list("member", flat=True))
        removed.delete()
        return go(request.path)
    named = next(iter(ids_in(request.GET, "student")), None)
    form = ExtensionForm(request.POST or None, students_of(visit, filtered=False), named)
    if form.is_valid():
        member = form.cleaned_data.pop("member")
        # One more attempt must not take back the time that they were given before.
        given = {name: value for name, value in form.cleaned_data.items() if value}
        homework.extensions.update_or_create(member=member, defaults=given)
        trace_member.owe(member.id)
        visit.tell(_extended(homework, member))
        return go(request.path)
    rows = granted.select_related("member").order_by("member__name")
    context = {"homework": homework, "form": form, "rows": rows}
    return show(request, visit, "homework/extensions.html", 422 if form.errors else 200, **context)

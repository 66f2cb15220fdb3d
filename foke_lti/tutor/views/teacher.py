"""Tutors, their templates, and the replies that students have reported."""

import uuid

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_core.tutoring.bandit import Record
from foke_core.tutoring.prompts import RULES, SLOTS, TEMPLATES
from foke_lti.courses.access import class_page, go, members_of, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.tutor.drafts import drafts_of
from foke_lti.tutor.forms import TemplateForm, TutorForm
from foke_lti.tutor.models import Exchange, Template, Tutor
from foke_lti.tutor.prompts import records_of, templates_of
from foke_lti.tutor.showing import Addresses
from foke_lti.tutor.tutors import tutors_of


@teacher_page
def tutors(request: HttpRequest, visit: Visit) -> HttpResponse:
    asked, by_class = (
        "conversations__exchanges",
        Q(conversations__member__in=visit.course.students()),
    )
    rows = tutors_of(visit.course).annotate(
        asked=Count(asked, filter=by_class),
        helped=Count(asked, filter=by_class & Q(conversations__exchanges__helpful=True)),
        rated=Count(f"{asked}__helpful", filter=by_class),
    )
    waiting = drafts_of(visit.course).filter(approved=False).count()
    return show(request, visit, "tutor/tutors.html", tutors=rows.order_by("id"), drafts=waiting)


@teacher_page
def edit_tutor(request: HttpRequest, visit: Visit, tutor_id: int | None = None) -> HttpResponse:
    known = tutors_of(visit.course)
    new = Tutor(course=visit.course, key=uuid.uuid4().hex)
    row = new if tutor_id is None else get_object_or_404(known, id=tutor_id)
    form = TutorForm(request.POST or None, instance=row)
    if form.is_valid():
        visit.tell(_("Saved “{name}”.").format(name=form.save().label))
        return go(visit.url("tutors"))
    return show(request, visit, "tutor/edit.html", 422 if form.errors else 200, form=form)


@teacher_page
def templates(request: HttpRequest, visit: Visit) -> HttpResponse:
    records, rows = records_of(visit.course), templates_of(visit.course)
    purposes = [
        (purpose, [(one, records.get(one.id, Record())) for one in rows if one.purpose == purpose])
        for purpose in TEMPLATES
    ]
    return show(request, visit, "tutor/templates.html", purposes=purposes, rules=RULES)


@teacher_page
def new_template(request: HttpRequest, visit: Visit, purpose: str) -> HttpResponse:
    like = next((one for one in templates_of(visit.course) if one.purpose == purpose), None)
    if like is None:
        raise Http404
    return _edit(request, visit, Template(course=visit.course, purpose=purpose, **dict(like.parts)))


@teacher_page
def edit_template(request: HttpRequest, visit: Visit, template_id: int) -> HttpResponse:
    return _edit(request, visit, get_object_or_404(visit.course.templates, id=template_id))


def _edit(request: HttpRequest, visit: Visit, row: Template) -> HttpResponse:
    before = row.parts
    form = TemplateForm(request.POST or None, instance=row)
    if form.is_valid():
        with transaction.atomic():
            form.save()
            if row.parts != before:
                row.prompts.update(template=None)
        visit.tell(_("Saved “{name}”.").format(name=row.name))
        return go(visit.url("templates"))
    status = 422 if form.errors else 200
    return show(request, visit, "tutor/template.html", status, form=form, slots=SLOTS)


@class_page
def reports(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows: QuerySet[Exchange] = Exchange.objects.filter(
        conversation__member__in=members_of(visit), report__isnull=False
    )
    if request.method == "POST":
        rows.filter(id__in=ids_in(request.POST, "read")).update(report_read=True)
        return go(request.path)
    rows = rows.select_related("prompt", "conversation__tutor", "conversation__member__course")
    page = Paginator(rows.order_by("report_read", "-id"), 20).get_page(request.GET.get("page"))
    replies = list(map(Addresses(visit).reported, page))
    return show(request, visit, "tutor/reports.html", page=page, replies=replies)

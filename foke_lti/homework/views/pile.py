"""A homework's work as a list, and releasing marks in bulk."""

from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from django.views.decorators.http import require_POST

from foke_lti.courses.access import class_page, go, show, students_of
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.homework import marking
from foke_lti.homework.assignments import homeworks_of
from foke_lti.homework.deadlines import terms_by_member
from foke_lti.homework.models import Homework, Mark, Submission
from foke_lti.homework.releasing import deliveries_of, release
from foke_lti.homework.views.showing import test_rows

PAGE_SIZE = 150


@class_page
def homework(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    row = get_object_or_404(homeworks_of(visit.course), link=link_id)
    students = students_of(visit)
    pile, saved = marking.pile(row, students), Q(mark__isnull=False, mark__released_at=None)
    if wants_csv(request):
        return _marks_as_csv(row, pile)
    appealed = Q(appeal__isnull=False, appeal__answered_at=None)
    counts = pile.aggregate(
        handed_in=Count("id"),
        unmarked=Count("id", filter=Q(mark=None)),
        saved=Count("id", filter=saved),
        released=Count("mark__released_at"),
        appeals=Count("id", filter=appealed),
        unread=Count("id", filter=Q(feedback__isnull=True)),
        last_saved=Max("mark", filter=saved),
    )
    ordered = pile.alias(appealed=Count("appeal", filter=appealed)).order_by(
        "-appealed",
        F("mark__released_at").desc(nulls_first=True),
        F("mark").asc(nulls_first=True),
        *marking.ORDER,
    )
    page = Paginator(ordered, PAGE_SIZE).get_page(request.GET.get("page"))
    terms, deliveries = terms_by_member(row), deliveries_of(row, [work.member for work in page])
    rows: list[dict[str, Any]] = [
        {
            "work": work,
            "offer": marking.offer_for(row, work),
            "late": terms[work.member_id].late(work),
            "delivery": deliveries.get(work.member_id),
        }
        for work in page
    ]
    source, tried = row.pulled, row.reference and row.reference_run
    return show(
        request,
        visit,
        "homework/submissions.html",
        homework=row,
        source=source,
        rows=rows,
        page=page,
        any_sure=any(work.sure and not work.mark for work in page),
        any_to_tick=counts["saved"]
        or any(each["offer"].scores and not each["work"].mark for each in rows),
        counts=counts,
        size=students.count(),
        agreement=marking.agreement(row, students),
        failed=[test for test in test_rows(row, tried, hidden=True) if not test.passed],
        pending=bool(source and not (source.fetched_at or source.problem)),
    )


def _marks_as_csv(homework: Homework, pile: QuerySet[Submission]) -> HttpResponse:
    rows = (
        [
            work.member.label,
            work.member.email,
            work.submitted_at.isoformat(timespec="seconds"),
            work.mark and round(work.mark.score * homework.points, 2),
            bool(work.mark and work.mark.released_at),
            work.mark and work.mark.comment,
        ]
        for work in pile.order_by("member__name", "member")
    )
    heads = [
        _("Student"),
        _("Email"),
        _("Handed in"),
        pgettext("noun", "Mark"),
        pgettext("a mark", "Released"),
        _("Comment"),
    ]
    return as_csv("marks", heads, rows)


@class_page
@require_POST
def release_marks(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    row = get_object_or_404(homeworks_of(visit.course), link=link_id)
    with transaction.atomic():
        if last := ids_in(request.POST, "up_to"):
            # Not what a colleague has marked since this page was shown.
            chosen = Q(id__lte=last[0])
        else:
            accepted = _accept(row, visit, request.POST.getlist("offer"))
            chosen = Q(id__in=[*ids_in(request.POST, "mark"), *accepted])
        marks = Mark.objects.filter(chosen, submission__member__in=students_of(visit))
        count = release(row, marks, visit.member)
    said = ngettext("Released {count} mark.", "Released {count} marks.", count)
    nothing = _("Nothing was released. Tick the marks that you want to release.")
    visit.tell(said.format(count=count) if count else nothing)
    return go(visit.url("homework", row.pk))


def _accept(homework: Homework, visit: Visit, signed: list[str]) -> list[int]:
    """Suggestions become marks just as they were shown."""
    offers = {
        offer.submission: offer
        for offer in map(marking.Offer.read, signed)
        if offer and offer.scores and offer.out_of == homework.out_of
    }
    marking.take_turn(homework)
    marks = [
        marking.draft_mark(
            homework, work, visit.member, offer.scores, way=Mark.Way.ACCEPTED, offer=offer
        )
        for work in marking.unmarked(homework, students_of(visit)).filter(id__in=offers)
        for offer in [offers[work.id]]
    ]
    marking.save_marks(homework, marks)
    return [mark.id for mark in marks]

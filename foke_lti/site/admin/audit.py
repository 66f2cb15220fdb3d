"""The audit log: what was done with people's data, and how each released mark came about."""

from collections.abc import Iterator

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.homework import notes
from foke_lti.homework.models import Homework, Mark
from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event
from foke_lti.privacy.people import references_to
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.forms import searched_for
from foke_lti.site.admin.log import log

PAGE_SIZE = 25
MOST_MARKS = 20_000  # in one file
MARK_COLUMNS = {
    "at": gettext_lazy("Released on"),
    "course": gettext_lazy("Course"),
    "homework": pgettext_lazy("one", "Homework"),
    "student": gettext_lazy("Student"),
    "model": gettext_lazy("Model"),
    "version": gettext_lazy("Prompt version"),
    "suggested": gettext_lazy("Suggested mark"),
    "final": gettext_lazy("Final mark"),
    "way": gettext_lazy("How"),
    "marker": gettext_lazy("Marked by"),
    "releaser": gettext_lazy("Released by"),
    "draft": gettext_lazy("Drafted feedback"),
    "feedback": gettext_lazy("Released feedback"),
    "comment": gettext_lazy("Teacher's comment"),
}


@admin_page
def events(request: HttpRequest, institution: Institution) -> HttpResponse:
    rows = institution.events.all()
    if words := searched_for(request):
        wanted = Q(note__icontains=words) | Q(admin__icontains=words)
        for reference in references_to(institution, words):
            wanted |= Q(references__contains=reference)
        # A short LMS id, such as Moodle's "7", is a part of most references.
        rows = rows.filter(wanted | Q(references__contains=words) if len(words) > 7 else wanted)
    if wants_csv(request):
        lines = (
            [
                row.at.isoformat(timespec="seconds"),
                row.get_kind_display(),
                row.admin,
                row.references,
                row.note,
                "; ".join(f"{label}: {value}" for label, value in row.details),
            ]
            for row in rows.iterator()
        )
        header = [_("When"), _("What"), _("Admin"), _("References"), _("Note"), _("Details")]
        return as_csv("audit-log", header, lines)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"institution": institution, "page": page, "words": words}
    return render(request, "admin/audit.html", context)


@admin_page
def marks(request: HttpRequest, institution: Institution) -> HttpResponse:
    words = searched_for(request)
    homework = Homework.objects.filter(
        Q(link__course__context__title__icontains=words) | Q(link__title__icontains=words),
        link__course__context__registration__institution=institution,
    )
    released = Mark.objects.filter(submission__homework__in=homework, released_at__isnull=False)
    rows = released.order_by("-released_at", "-id")
    # By ids, since sorting whole marks to show a few of them is slow.
    page = Paginator(rows.values_list("id", flat=True), PAGE_SIZE).get_page(request.GET.get("page"))
    too_many = page.paginator.count > MOST_MARKS
    if wants_csv(request) and not too_many:
        lines = ([row[name] for name in MARK_COLUMNS] for row in _described(rows))
        facts = [(gettext_noop("Course or homework"), words)] if words else []
        log(request, institution, Event.Kind.MARKS, facts=facts)
        return as_csv("released-marks", map(str, MARK_COLUMNS.values()), lines)
    context = {
        "institution": institution,
        "page": page,
        "marks": list(_described(rows.filter(id__in=list(page)))),
        "words": words,
        "too_many": too_many and MOST_MARKS,
    }
    return render(request, "admin/marks.html", context)


def _described(rows: QuerySet[Mark]) -> Iterator[dict[str, object]]:
    related = ("submission__member__course__context", "submission__homework__link")
    rows = rows.select_related(*related, "marked_by", "released_by")
    for mark in rows.defer("submission__text", "submission__reading").iterator():
        work = mark.submission
        nobody = _("The LMS") if mark.way == Mark.Way.LMS else _("A deleted account")
        yield {
            "at": mark.released_at,
            "course": work.member.course.title,
            "homework": work.homework.link.title,
            "student": work.member.label,
            "model": mark.model,
            "version": mark.prompt_version,
            "suggested": "" if mark.suggested_score is None else f"{mark.suggested_score:.1%}",
            "final": f"{mark.score:.1%}",
            "way": mark.get_way_display(),
            "marker": mark.marked_by.label if mark.marked_by else nobody,
            "releaser": mark.released_by.label if mark.released_by else nobody,
            "draft": "\n".join(notes.lines(notes.blocks_of(mark.drafted_feedback))),
            "feedback": "\n".join(notes.lines(notes.blocks_of(mark.feedback))),
            "comment": mark.comment,
        }

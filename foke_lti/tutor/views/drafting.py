from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.tutor.drafts import (
    approve,
    being_written,
    draftable,
    drafts_of,
    gaps_of,
    request_drafts,
)
from foke_lti.tutor.forms import DraftForm
from foke_lti.tutor.models import Draft


@teacher_page
def drafts(request: HttpRequest, visit: Visit) -> HttpResponse:
    course, gaps = visit.course, gaps_of(visit.course)
    if request.method == "POST":
        chosen = course.concepts.filter(id__in=ids_in(request.POST, "concept"))
        if (kind := request.POST.get("kind")) in Draft.Kind.values:
            request_drafts((concept, kind) for concept in chosen)
        else:
            request_drafts((one, kind) for one, kinds in gaps if one in chosen for kind in kinds)
        return go(request.path)
    rows = list(drafts_of(course).select_related("concept").order_by("approved", "-id"))
    writing = being_written(row.id for row in rows)
    return show(
        request,
        visit,
        "tutor/drafts.html",
        drafts=rows,
        writing=writing,
        pending=bool(writing),
        page=Paginator(gaps, 20).get_page(request.GET.get("page")),
        concepts=draftable(course),
        all_kinds=Draft.Kind.choices,
    )


@teacher_page
def draft(request: HttpRequest, visit: Visit, draft_id: int) -> HttpResponse:
    row = get_object_or_404(drafts_of(visit.course), id=draft_id)
    if "discard" in request.POST:
        row.delete()
        return go(visit.url("drafts"))
    form = DraftForm(row, request.POST or None)
    if form.is_valid():
        row.text, row.choices = form.cleaned_data["text"], form.cleaned_data.get("choices", [])
        approve(row)
        visit.tell(
            _("Approved. Students now find it in practice.")
            if row.choices
            else _("Approved. Students now find it with the concept's reading.")
        )
        return go(visit.url("drafts"))
    return show(
        request, visit, "tutor/draft.html", 422 if form.errors else 200, draft=row, form=form
    )

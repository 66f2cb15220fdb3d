"""The LLM's use, its limits and its switches, and what leaves the server."""

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from foke_lti.api.models import courses_of
from foke_lti.courses.ai import Purpose, model_name
from foke_lti.courses.ai_switch import switch_ai
from foke_lti.courses.llm import budget_of, month_start
from foke_lti.courses.models import Declined, LlmUse
from foke_lti.courses.views.inputs import ids_in
from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event
from foke_lti.privacy.outflow import llm_host, outflows
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.forms import searched_for
from foke_lti.site.admin.log import log
from foke_lti.site.admin.navigation import tell

PAGE_SIZE = 20


@admin_page
def use(request: HttpRequest, institution: Institution) -> HttpResponse:
    courses = courses_of(institution)
    if (to := request.POST.get("to")) in ("on", "off"):
        course = None
        if "course" in request.POST:
            course = get_object_or_404(courses, id__in=ids_in(request.POST, "course")[:1])
        switch_ai(institution, course, on=to == "on")
        place = (
            (gettext_noop("Course"), course.title)
            if course
            else (gettext_noop("Institution"), institution.name)
        )
        kind = Event.Kind.AI_ON if to == "on" else Event.Kind.AI_OFF
        log(request, institution, kind, facts=[place])
        tell(request, _("AI is allowed again.") if to == "on" else _("AI is switched off."))
        return redirect(request.get_full_path())
    month = LlmUse.objects.filter(course__in=courses, day__gte=month_start().date())
    totals = dict(month.values_list("purpose").annotate(Sum("count")))
    off, words = institution.ai_off.filter(course=OuterRef("pk")), searched_for(request)
    listed = courses.filter(context__title__icontains=words).annotate(
        by_admin=Exists(off.filter(by_teacher=False)),
        by_teacher=Exists(off.filter(by_teacher=True)),
    )
    ordered = listed.order_by("context__title", "id")
    shown = Paginator(ordered, PAGE_SIZE).get_page(request.GET.get("page"))
    uses = dict(month.values_list("course").annotate(Sum("count")))
    page = {
        "institution": institution,
        "server_off": settings.FOKE_LLM == "off",
        "is_off": institution.ai_off.filter(course=None).exists(),
        "model": model_name(),
        "host": llm_host(),
        "budget": settings.FOKE_LLM_BUDGET,
        "totals": [(purpose.label, totals.get(purpose, 0)) for purpose in Purpose],
        "declined": Declined.objects.filter(registration__institution=institution).count(),
        "page": shown,
        "words": words,
        "courses": [(course, uses.get(course.id, 0), budget_of(course)) for course in shown],
    }
    return render(request, "admin/ai.html", page)


@admin_page
def outflow(request: HttpRequest, institution: Institution) -> HttpResponse:
    page = {"institution": institution, "flows": outflows(institution)}
    return render(request, "admin/outflow.html", page)

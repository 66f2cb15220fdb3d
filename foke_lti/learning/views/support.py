"""Kinds of help: what the agents have learned, the weights that a teacher fixes, and ratings."""

from collections import Counter, defaultdict
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foke_core.support.state import TRANSFORMATIONS, State
from foke_core.support.weights import NAMES
from foke_lti.courses.access import go, show, student_page, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.learning.models import CourseSequencer, FixedSupport, SupportDecision
from foke_lti.learning.support.decisions import note_frustration, policy_for, rate, topics_of

EXAMPLES = {
    _("A typical student"): State(),
    _("One who is struggling"): State(competence=0.15),
    _("One who is frustrated"): State(competence=0.3, frustration=0.9),
    _("One who is seldom here"): State(engagement=0.1),
    _("One who is doing well"): State(competence=0.9, frustration=0),
}
CHOICES = [("", _("FOKE chooses")), (0.2, _("Little")), (0.5, _("Some")), (0.8, _("Much"))]
KINDS = {
    "visuals": _("Visuals"),
    "examples": _("Examples"),
    "practice": _("Practice"),
    "guidance": _("Guidance"),
    "encouragement": _("Encouragement"),
}
STATES = {
    "competence": _("Competence"),
    "engagement": _("Engagement"),
    "frustration": _("Frustration"),
}
PAGE_SIZE = 20


class FixingForm(forms.Form):
    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        for name in NAMES:
            self.fields[name] = forms.TypedChoiceField(
                label=KINDS[name], choices=CHOICES, coerce=float, required=False, empty_value=None
            )


@teacher_page
def overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    policies = dict(course.support_agents.values_list("topic", "policy"))
    fixed = dict(FixedSupport.objects.filter(topic__course=course).values_list("topic", "weights"))
    counts = SupportDecision.objects.filter(member__in=course.students()).values("concept")
    counts = counts.annotate(
        given=Count("id"), rated=Count("helpful"), helped=Count("id", filter=Q(helpful=True))
    )
    found, topics = list(counts), topics_of(course)
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for row in found:
        totals[topics[row["concept"]]].update(row)
    rows = [
        {
            "topic": root,
            "weights": [
                (value, name in fixed.get(root.id, {}))
                for name, value in policy_for(root.id, policies)
                .usual(State(), fixed.get(root.id, {}))
                ._asdict()
                .items()
            ],
            **totals[root.id],
        }
        for root in course.concepts.filter(parent=None)
    ]
    return show(
        request,
        visit,
        "learning/support/overview.html",
        names=[KINDS[name] for name in NAMES],
        rows=rows,
        transformations=[
            (one, _(one.metric), _(one.source), STATES[one.to]) for one in TRANSFORMATIONS
        ],
        sequencer=CourseSequencer.objects.filter(course=course).defer("model").first(),
    )


@teacher_page
def topic(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    course = visit.course
    root = get_object_or_404(course.concepts, id=concept_id, parent=None)
    fixed = FixedSupport.objects.filter(topic=root).values_list("weights", flat=True).first() or {}
    form = FixingForm(request.POST if request.method == "POST" else None, initial=fixed)
    if form.is_valid():
        chosen = {name: value for name, value in form.cleaned_data.items() if value is not None}
        FixedSupport.objects.update_or_create(topic=root, defaults={"weights": chosen})
        visit.tell(gettext("Saved. It holds from each student's next sitting."))
        return go(request.path)
    policy = policy_for(root.id, dict(course.support_agents.values_list("topic", "policy")))
    within = [concept for concept, top in topics_of(course).items() if top == root.id]
    log = SupportDecision.objects.filter(member__in=course.students(), concept__in=within)
    log = log.select_related("concept").order_by("-made_at", "-id")
    return show(
        request,
        visit,
        "learning/support/topic.html",
        422 if form.errors else 200,
        topic=root,
        form=form,
        names=[KINDS[name] for name in NAMES],
        examples={who: policy.usual(state, fixed) for who, state in EXAMPLES.items()},
        page=Paginator(log, PAGE_SIZE).get_page(request.GET.get("page")),
    )


@student_page
def rate_support(request: HttpRequest, visit: Visit, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(visit.member.support_decisions, id=decision_id)
    rating = request.POST.get("rating")
    if rating == "frustrated":
        note_frustration(decision)
    elif rating in ("yes", "no"):
        rate(decision, helpful=rating == "yes")
    if not (rating and request.headers.get("HX-Request")):
        return go(visit.url("path"))
    decision.refresh_from_db()
    return show(request, visit, "learning/support/rating.html", decision=decision)

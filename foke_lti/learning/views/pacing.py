"""The page where a teacher opens, pins and dates trees, or the concepts of one tree."""

from datetime import date
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.material import open_lessons
from foke_lti.courses.models import Visit
from foke_lti.courses.trees import by_tree
from foke_lti.courses.views.inputs import ids_in
from foke_lti.learning.fields import in_this_century
from foke_lti.learning.models import Pace
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.pacing import Paced, paces
from foke_lti.learning.tracing import trace_course

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PAGE_SIZE = 100


def _date_field(label: "StrOrPromise") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, validators=[in_this_century])


class PaceForm(forms.Form):
    state = forms.ChoiceField(label=_("On paths"), required=False)
    opens_on = _date_field(_("From"))
    due_on = _date_field(_("Learn by"))

    def __init__(self, *args: Any, is_part: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = (
            [("", _("As its topic")), Pace.State.choices[0]]
            if is_part
            else [("", Pace.State.OPEN.label)]
        )
        self.fields["state"].choices = [*usual, *Pace.State.choices[1:]]  # type: ignore[attr-defined]

    def clean(self) -> None:
        opens_on, due_on = self.cleaned_data.get("opens_on"), self.cleaned_data.get("due_on")
        if (opens_on or date.min) > (due_on or date.max):
            self.add_error("due_on", _("This is before the day on which it opens."))


@teacher_page
def pacing(request: HttpRequest, visit: Visit, concept_id: int | None = None) -> HttpResponse:
    course = visit.course
    trees = {
        tree.root.id: tree
        for tree in by_tree(course.concepts.select_related("lesson").defer("lesson__content"))
    }
    if concept_id is not None and concept_id not in trees:
        raise Http404
    tree = trees[concept_id] if concept_id else None
    concepts = tree.branches if tree else [each.root for each in trees.values()]
    page = Paginator(concepts, PAGE_SIZE).get_page(request.GET.get("page"))
    stored = {row["concept"]: row for row in course.paces.values("concept", *PaceForm.base_fields)}
    sent = {
        concept: PaceForm(
            # A concept that came after the page was drawn keeps what it has.
            request.POST if f"{concept.id}-state" in request.POST else None,
            prefix=str(concept.id),
            initial=stored.get(concept.id),
            is_part=tree is not None,
        )
        for concept in page
    }
    bound = {concept: form for concept, form in sent.items() if form.is_bound}
    if request.method == "POST" and all(form.is_valid() for form in bound.values()):
        with transaction.atomic():
            for concept, form in bound.items():
                if form.has_changed():
                    course.paces.update_or_create(concept=concept, defaults=form.cleaned_data)
            if lessons := ids_in(request.POST, "lesson"):
                open_lessons(course, course.lessons.filter(id__in=lessons), is_open=True)
            trace_course(course)
        visit.tell(gettext("Saved. Students' paths follow it from now on."))
        return go(request.get_full_path())
    visible = set(visible_concepts(course).values_list("id", flat=True))
    paced, today = paces(course), timezone.localdate()
    rows = []
    for concept, form in sent.items():
        parts = [] if tree else trees[concept.id].branches
        applies = paced.get(concept.id, Paced())
        rows.append(
            {
                "concept": concept,
                "form": form,
                "parts": len(parts),
                "set_apart": sum(
                    any(stored[part.id][name] for name in PaceForm.base_fields)
                    for part in parts
                    if part.id in stored
                ),
                "private": visible.isdisjoint(each.id for each in (concept, *parts)),
                "paced": applies,
                "held": applies.holds(today),
            }
        )
    status = 422 if request.method == "POST" else 200
    return show(request, visit, "learning/pacing.html", status, tree=tree, page=page, rows=rows)

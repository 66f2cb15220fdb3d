"""Deep Linking: the teacher chooses what to add to the LMS course."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.courses.access import show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.trees import by_tree
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.offers import Offer, accept, offers_for
from foke_lti.integration.teaching.setup import end_trial
from foke_lti.learning.fields import due_field, points_field
from foke_lti.learning.models import Link
from foke_lti.learning.outline import open_questions_by_concept
from foke_lti.lms.deep_linking import Item, response_form
from foke_lti.lms.errors import shows_refusals
from foke_lti.lms.messages import DeepLinkRequest


class OfferForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Name in the course"), max_length=200)
    graded = forms.BooleanField(required=False)
    points = points_field(required=False)
    due_at = due_field()

    def __init__(self, offer: Offer, data: QueryDict | None, concept_ids: list[int]) -> None:
        link = offer.link
        initial: dict[str, Any] = {"title": link.title, "due_at": link.due_at}
        initial["graded"] = offer.homework is not None
        if link.column:
            initial |= {"graded": True, "points": round(link.column.points)}
        self.chosen = data is not None and offer.name in data.getlist("offer")
        super().__init__(
            data if self.chosen else None,
            prefix=offer.name,
            initial=initial,
            use_required_attribute=False,
        )
        # A launch's first page is made before the browser has said which time zone it is in.
        self.fields["due_at"].show_hidden_initial = True
        self.offer, self.concept_ids = offer, concept_ids

    def clean(self) -> None:
        values: dict[str, Any] = self.cleaned_data
        if self.offer.homework:
            values["points"] = self.offer.homework.points
        if values["graded"] and not values.get("points") and "points" not in self.errors:
            self.add_error("points", _("Say how many points it is worth."))
        if self.offer.link.kind == Link.Kind.PRACTICE and not self.concept_ids:
            self.add_error(None, _("Choose at least one concept to practise."))

    def accept(self, asked: DeepLinkRequest) -> Item:
        values = self.cleaned_data
        graded = values["graded"] and self.offer.graded_by and asked.accept_line_items
        return accept(
            self.offer,
            title=values["title"],
            points=values["points"] if graded else None,
            due_at=values["due_at"] if "due_at" in self.changed_data else self.offer.link.due_at,
            concept_ids=self.concept_ids,
        )


@shows_refusals
@teacher_page
def picker(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.deep_link:
        raise Http404
    asked, course = DeepLinkRequest(**visit.deep_link), visit.course
    data = request.POST if request.method == "POST" else None
    practisable = open_questions_by_concept(course)
    concept_ids = [id for id in ids_in(request.POST, "concept") if id in practisable]
    offered = [OfferForm(offer, data, concept_ids) for offer in offers_for(course)]
    chosen = [form for form in offered if form.chosen]
    if chosen and all(form.is_valid() for form in chosen):
        with transaction.atomic():
            items = [form.accept(asked) for form in chosen]
            url, jwt = response_form(course.context.registration, asked, items)
            end_trial(course)
        return show(request, visit, "integration/picked.html", url=url, jwt=jwt, picking=True)
    trees = [
        (tree, concepts)
        for tree in by_tree(course.concepts.all())
        if (concepts := [concept for concept in tree.concepts if concept.id in practisable])
    ]
    return show(
        request,
        visit,
        "integration/picker.html",
        200 if data is None else 422,
        asked=asked,
        offered=offered,
        trees=trees,
        concept_ids=concept_ids,
        nothing_chosen=data is not None and not chosen,
        picking=True,
    )

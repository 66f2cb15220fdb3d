"""What the picker offers, and how a choice becomes a link in the LMS."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.courses.models import Course
from foke_lti.homework.assignments import homeworks_of
from foke_lti.homework.models import Homework
from foke_lti.homework.releasing import pass_on_all
from foke_lti.learning.links import place
from foke_lti.learning.models import LINK_PARAMETER, Link
from foke_lti.lms.deep_linking import Item

Kind = Link.Kind
GRADED_BY = {
    Kind.PATH: gettext_lazy(
        "The score is the share of practice done. The comment lists the next steps."
    ),
    Kind.PRACTICE: gettext_lazy(
        "The score is the share of its questions answered, right or wrong."
    ),
    Kind.CHECK: gettext_lazy("The score is the share of its questions answered, right or wrong."),
    Kind.HOMEWORK: gettext_lazy("A mark goes to the gradebook only when you release it."),
}
DESCRIPTIONS = {
    Kind.PATH: gettext_lazy("One next step for each student, with the reason for it."),
    Kind.PRACTICE: gettext_lazy("A few questions on each of the chosen concepts."),
    Kind.CHECK: gettext_lazy("A few questions that show where to start."),
    Kind.HOMEWORK: gettext_lazy("Written work or code, with feedback before it is marked."),
    Kind.TUTOR: gettext_lazy("Ask a question and get an answer from the course, with its sources."),
}


@dataclass(frozen=True)
class Offer:
    link: Link  # unsaved until it is first chosen
    homework: Homework | None = None

    @property
    def name(self) -> str:
        """Its name in the form."""
        return self.link.key if self.homework else self.link.kind

    @property
    def description(self) -> str:
        return str(DESCRIPTIONS[Kind(self.link.kind)])

    @property
    def graded_by(self) -> str:
        """Empty for what is never graded."""
        return str(GRADED_BY.get(Kind(self.link.kind), ""))


def offers_for(course: Course) -> list[Offer]:
    stored = {link.key: link for link in course.links.select_related("column")}

    def only(kind: Link.Kind, title: str) -> Offer:
        return Offer(stored.get(kind) or Link(course=course, key=kind, kind=kind, title=title))

    key = f"practice-{uuid.uuid4().hex[:12]}"
    return [
        only(Kind.PATH, _("My learning path")),
        # Pulled work has its own assignment, and must not get a second column.
        *(Offer(homework.link, homework) for homework in homeworks_of(course).filter(source=None)),
        Offer(Link(course=course, key=key, kind=Kind.PRACTICE, title=_("Practice"))),
        only(Kind.CHECK, _("Opening check")),
        only(Kind.TUTOR, _("Ask the course")),
    ]


@transaction.atomic
def accept(
    offer: Offer,
    *,
    title: str,
    points: float | None,
    due_at: datetime | None,
    concept_ids: Collection[int] = (),
) -> Item:
    link = offer.link
    link.title = title
    place(link, points=points, due_at=due_at, wait=link.closable)
    if link.kind == Kind.PRACTICE:
        concepts = link.course.concepts.filter(id__in=concept_ids)
        link.concepts.set(concepts)
        concepts.update(kept=True)
    if offer.homework:
        pass_on_all.owe(offer.homework.pk)
    return Item(title, offer.description, {LINK_PARAMETER: link.key}, link.key, points, due_at)

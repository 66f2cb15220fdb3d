"""One concept in the class: who needs work on it, what they answer, and extra practice."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from foke_lti.courses.access import class_page, go, show, students_of
from foke_lti.courses.models import Concept, Member, Visit
from foke_lti.courses.views.inputs import back_to
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.learning import assigning
from foke_lti.learning.mistakes import usual_mistakes
from foke_lti.learning.models import Mastery
from foke_lti.learning.templatetags.mastery import words

PAGE_SIZE, MISTAKES = 50, 3


def reteaching(concept: Concept, students: QuerySet[Member], mistakes: int) -> dict[str, Any]:
    """What a teacher needs to go over a concept again."""
    sections = concept.lesson.document.sections if concept.lesson else []
    return {
        "concept": concept,
        "mistakes": usual_mistakes(concept, students, mistakes),
        "section": next(iter(sections[concept.section :]), None),
        "need": assigning.need_of(concept, students),
    }


@class_page
def class_concept(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    concept, students = get_object_or_404(visit.course.concepts, id=concept_id), students_of(visit)
    states = concept.masteries.filter(member__in=students).select_related("member")
    states = states.order_by(Mastery.value_now().asc(), "member")
    if wants_csv(request):
        rows = (
            [s.member.label, s.member.email, round(100 * s.value), words(s.level), s.answers]
            for s in states
        )
        return as_csv(
            "concept", [_("Student"), _("Email"), _("Mastery (%)"), _("Level"), _("Answers")], rows
        )
    page = Paginator(states, PAGE_SIZE).get_page(request.GET.get("page"))
    assigned = assigning.assigned_on(concept, students)
    done = dict(assigned.annotate(done=assigning.finished()).values_list("member", "done"))
    return show(
        request,
        visit,
        "learning/class/concept.html",
        page=page,
        rows=[(state, done.get(state.member_id)) for state in page],
        **reteaching(concept, students, MISTAKES),
    )


@class_page
@require_POST
def assign_practice(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    concept, students = get_object_or_404(visit.course.concepts, id=concept_id), students_of(visit)
    if "withdraw" in request.POST:
        count = assigning.withdraw(concept, students)
        said = ngettext(
            "Extra practice on “%(concept)s” is off the path of %(count)d student.",
            "Extra practice on “%(concept)s” is off the paths of %(count)d students.",
            count,
        )
    else:
        count = assigning.assign(concept, students)
        said = ngettext(
            "%(count)d student now has extra practice on “%(concept)s” on their path.",
            "%(count)d students now have extra practice on “%(concept)s” on their paths.",
            count,
        )
    visit.tell(said % {"count": count, "concept": concept.name})
    return go(back_to(request, visit))

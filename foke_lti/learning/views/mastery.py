"""A student's map and profile, and the answers behind each mastery."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, go, members_of, show, student_page
from foke_lti.courses.models import Concept, Member, Visit
from foke_lti.learning import profiles
from foke_lti.learning.explaining import answer_shares, current_outlook, with_evidence
from foke_lti.learning.history import rows_of
from foke_lti.learning.models import Portrait
from foke_lti.learning.outline import known_evidence, visible_concepts
from foke_lti.learning.similar import similar
from foke_lti.learning.standing import mastery_by_tree, trees_in_sight

PAGE_SIZE, FEW, HEAVIEST = 30, 4, 3
MAP_CONCEPTS = 60  # on a page, on average


@student_page
def my_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A large map comes in pages of whole trees, and opens where they last answered."""
    trees = trees_in_sight(visit.course)
    concepts = sum(len(tree.concepts) for tree in trees)
    pages = Paginator(trees, max(1, MAP_CONCEPTS * len(trees) // max(1, concepts)))
    numbers = [(tree, n // pages.per_page + 1) for n, tree in enumerate(trees)]
    wanted: str | int | None = request.GET.get("page")
    if not wanted and pages.num_pages > 1:
        latest = visit.member.masteries.order_by("-day").values_list("concept", flat=True).first()
        wanted = next((n for tree, n in numbers if latest in [c.id for c in tree.concepts]), 1)
    page = pages.get_page(wanted)
    shown = mastery_by_tree(visit.member, list(page))
    return show(request, visit, "learning/my_map.html", trees=shown, page=page, topics=numbers)


@student_page
def concept(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    row = get_object_or_404(visible_concepts(visit.course), id=concept_id)
    return show(request, visit, "learning/concept.html", **_behind(request, visit.member, row))


@class_page
def student_concept(
    request: HttpRequest, visit: Visit, member_id: int, concept_id: int
) -> HttpResponse:
    member = get_object_or_404(members_of(visit), id=member_id)
    behind = _behind(request, member, get_object_or_404(visit.course.concepts, id=concept_id))
    return show(request, visit, "learning/student_concept.html", student=member, **behind)


def _behind(request: HttpRequest, member: Member, concept: Concept) -> dict[str, Any]:
    mastery = member.masteries.filter(concept=concept).first()
    outlook = current_outlook(mastery) if mastery else None
    shares = answer_shares(member, concept.id)
    page = Paginator(shares, PAGE_SIZE).get_page(request.GET.get("page"))
    # A short list needs no extract.
    heaviest = sorted(shares, key=lambda pair: -pair[1])[:HEAVIEST] if len(shares) > FEW else []
    return {
        "concept": concept,
        "mastery": mastery,
        "page": page,
        "answers": with_evidence(member, list(page)),
        "heaviest": with_evidence(member, heaviest),
        "assumed": 1 - sum(share for _id, share in shares),
        "outlook": outlook,
        "influences": with_evidence(member, outlook.influences if outlook else []),
        "pending": mastery and not outlook,
    }


@student_page
def profile(request: HttpRequest, visit: Visit) -> HttpResponse:
    member = visit.member
    form = profiles.ProfileForm(member, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        visit.tell(_("Your profile is saved."))
        return go(visit.url("profile"))
    rows = rows_of(known_evidence(member))
    return show(
        request,
        visit,
        "learning/profile.html",
        400 if form.errors else 200,
        form=form,
        behaviour=profiles.behaviour(rows),
        similar=len(similar(member)),
        portrait=Portrait.objects.filter(member=member).first(),
    )

"""What is stored about a student, arranged for pages and the API."""

from collections.abc import Container, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from foke_lti.courses.editions import kept
from foke_lti.courses.models import Concept, Course, Member
from foke_lti.courses.trees import Tree, by_tree
from foke_lti.learning.models import Mastery, Path
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.tracing import trace_member
from foke_lti.prepared import Prepared

# Reviews and due dates depend on the clock as well as on answers.
FRESH_FOR = timedelta(hours=1)


def current_path(member: Member) -> tuple[Path | None, bool]:
    """The stored path, and whether a worker is about to replace it."""
    # Asked first, so that a path read just after the worker finished is never taken for stale.
    pending = trace_member.wait_for(member.id)
    path = _path.first(member.id)
    if not pending and (path is None or timezone.now() - path.planned_at > FRESH_FOR):
        trace_member.owe(member.id)
        pending = True
    return path, pending


@Prepared
def _path(member_id: int) -> QuerySet[Path]:
    return Path.objects.filter(member=member_id).defer("chances", "placement")


@kept
def trees_in_sight(course: Course) -> list[Tree]:
    return by_tree(visible_concepts(course).only("course", "name", "parent"))


def mastery_by_tree(
    member: Member, trees: Sequence[Tree]
) -> list[tuple[Tree, list[tuple[Concept, Mastery | None]]]]:
    rows = masteries_on(member.id, [concept.id for tree in trees for concept in tree.concepts])
    states = {row.concept_id: row for row in rows}
    return [(tree, [(c, states.get(c.id)) for c in listed_in(tree, states)]) for tree in trees]


def listed_in(tree: Tree, begun: Container[int]) -> list[Concept]:
    """A root that only groups others is no step of its own, until a question has tested it."""
    return tree.concepts if tree.root.id in begun or not tree.branches else tree.branches


@Prepared
def masteries_on(member_id: int, concept_ids: list[int]) -> QuerySet[Mastery]:
    return Mastery.objects.filter(member=member_id, concept__in=concept_ids).order_by("concept_id")

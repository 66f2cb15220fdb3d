"""What is stored about a student or a class, arranged for pages and the API."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import fmean

from django.utils import timezone

from foke_core.tracing.mastery import Level, level_of
from foke_lti.courses.models import Concept, Course, Member
from foke_lti.courses.trees import Tree, by_tree
from foke_lti.learning.models import Mastery, Path
from foke_lti.learning.tracing import trace_member

# Reviews and due dates depend on the clock as well as on answers.
FRESH_FOR = timedelta(hours=1)


def current_path(member: Member) -> tuple[Path | None, bool]:
    """The stored path, and whether a worker is about to replace it."""
    # Asked first, so that a path read just after the worker finished is never taken for stale.
    pending = trace_member.owed(member.id).exists()
    path = Path.objects.filter(member=member).first()
    if not pending and (path is None or timezone.now() - path.planned_at > FRESH_FOR):
        trace_member.owe(member.id)
        pending = True
    return path, pending


def mastery_by_tree(
    member: Member, concepts: Iterable[Concept]
) -> list[tuple[Tree, list[tuple[Concept, Mastery | None]]]]:
    states = {row.concept_id: row for row in member.masteries.all()}
    return [
        (
            tree,
            [(c, states.get(c.id)) for c in tree.concepts if c.id in states or _is_step(tree, c)],
        )
        for tree in by_tree(concepts)
    ]


def _is_step(tree: Tree, concept: Concept) -> bool:
    return concept is not tree.root or not tree.branches


@dataclass
class ConceptStanding:
    concept: Concept
    levels: Counter[str] = field(default_factory=Counter)  # students at each level


@dataclass(frozen=True)
class Cell:
    value: float
    level: Level


@dataclass
class ClassStanding:
    size: int
    trees: list[tuple[Tree, list[ConceptStanding]]]  # those with any answers
    cells: dict[int, dict[int, Cell]]  # by member, then by the tree's root

    @property
    def weakest(self) -> list[ConceptStanding]:
        weak = [row for _, rows in self.trees for row in rows if row.levels[Level.WEAK]]
        return sorted(weak, key=lambda row: -row.levels[Level.WEAK])[:3]


def class_standing(course: Course) -> ClassStanding:
    trees = by_tree(course.concepts.defer("definition", "sources"))
    root_of = {concept.id: tree.root.id for tree in trees for concept in tree.concepts}
    levels: dict[int, Counter[str]] = defaultdict(Counter)
    states = defaultdict(list)
    rows = Mastery.objects.filter(member__in=course.students(), concept__in=root_of)
    for member, concept, value, answers in rows.values_list(
        "member", "concept", "value", "answers"
    ):
        levels[concept][level_of(value, answers)] += 1
        states[member, root_of[concept]].append((value, answers))
    cells: dict[int, dict[int, Cell]] = defaultdict(dict)
    for (member, root), pairs in states.items():
        value = fmean(value for value, _ in pairs)
        cells[member][root] = Cell(value, level_of(value, sum(answers for _, answers in pairs)))
    standings = [
        (tree, [ConceptStanding(c, levels[c.id]) for c in tree.concepts if c.id in levels])
        for tree in trees
    ]
    return ClassStanding(course.students().count(), [s for s in standings if s[1]], cells)

"""What is stored about a student or a class, arranged for pages and the API."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from typing import Any

from django.db.models import Case, Count, QuerySet, Value, When
from django.utils import timezone

from foke_core.tracing.mastery import FEWEST_ANSWERS, LEARNING_FROM, STRONG_FROM, Level, level_of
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


def values_now(rows: QuerySet[Mastery]) -> dict[tuple[int, int], float]:
    """By member and concept."""
    found = rows.values_list("member", "concept", Mastery.value_now())
    return {(member, concept): value for member, concept, value in found}


@dataclass
class ConceptStanding:
    concept: Concept
    levels: Counter[str]  # students at each level


@dataclass(frozen=True)
class Cell:
    value: float
    level: Level


@dataclass
class ClassStanding:
    size: int
    trees: list[tuple[Tree, list[ConceptStanding]]]  # those with any answers

    @property
    def weakest(self) -> list[ConceptStanding]:
        weak = [row for _, rows in self.trees for row in rows if row.levels[Level.WEAK]]
        return sorted(weak, key=lambda row: -row.levels[Level.WEAK])[:3]

    def cells(self, members: Sequence[Member]) -> list[tuple[Member, list[Cell | None]]]:
        """Each member's mean mastery in each tree."""
        column = {c.id: n for n, (tree, _) in enumerate(self.trees) for c in tree.concepts}
        states = defaultdict(list)
        rows = Mastery.objects.filter(member__in=members)
        for member, concept, *state in rows.values_list(
            "member", "concept", Mastery.value_now(), "answers"
        ):
            states[member, column.get(concept)].append(state)
        return [(m, [_cell(states[m.id, n]) for n in range(len(self.trees))]) for m in members]


def _cell(states: list[list[Any]]) -> Cell | None:
    if not states:
        return None
    value = fmean(value for value, _ in states)
    return Cell(value, level_of(value, sum(answers for _, answers in states)))


def class_standing(course: Course) -> ClassStanding:
    rows = Mastery.objects.filter(member__in=course.students()).alias(chance=Mastery.value_now())
    level = Case(
        When(answers__lt=FEWEST_ANSWERS, then=Value(Level.UNSURE.value)),
        When(chance__gte=STRONG_FROM, then=Value(Level.STRONG.value)),
        When(chance__gte=LEARNING_FROM, then=Value(Level.LEARNING.value)),
        default=Value(Level.WEAK.value),
    )
    levels: dict[int, Counter[str]] = defaultdict(Counter)
    for row in rows.values("concept", named=level).annotate(students=Count("id")):
        levels[row["concept"]][row["named"]] = row["students"]
    standings = [
        (tree, [ConceptStanding(c, levels[c.id]) for c in tree.concepts if c.id in levels])
        for tree in by_tree(course.concepts.defer("definition", "sources"))
    ]
    return ClassStanding(course.students().count(), [s for s in standings if s[1]])

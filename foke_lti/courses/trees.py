from collections.abc import Iterable
from dataclasses import dataclass, field

from foke_lti.courses.models import Concept, Course


@dataclass
class Tree:
    root: Concept
    branches: list[Concept] = field(default_factory=list)  # all that is below it, in order

    @property
    def concepts(self) -> list[Concept]:
        return [self.root, *self.branches]


def by_tree(concepts: Iterable[Concept]) -> list[Tree]:
    """Group concepts, given in teaching order. One whose parent is not among them is a root."""
    trees: list[Tree] = []
    tree_of: dict[int | None, Tree] = {}
    for concept in concepts:
        if tree := tree_of.get(concept.parent_id):
            tree.branches.append(concept)
        else:
            trees.append(tree := Tree(concept))
        tree_of[concept.id] = tree
    return trees


def concept_menu(course: Course) -> list[Tree]:
    """For courses/concept_options.html."""
    return by_tree(course.concepts.only("course", "name", "parent"))

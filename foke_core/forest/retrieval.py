"""Trees as vectors, and finding concepts tree first (FOKE's equation 3)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.passages import passages_of
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import best_first, unit

TREES_SEARCHED = 5


@dataclass
class Tree:
    concepts: list[Concept]  # the root first
    vectors: np.ndarray  # of each concept's name and passages together

    @property
    def root(self) -> Concept:
        return self.concepts[0]

    @cached_property
    def centre(self) -> np.ndarray:
        return unit(self.vectors.mean(axis=0))


def split_into_trees(concepts: Sequence[Concept]) -> list[list[Concept]]:
    """Each root, followed by all that is under it."""
    ids = {concept.id for concept in concepts}
    children = defaultdict(list)
    for concept in concepts:
        children[concept.parent if concept.parent in ids else None].append(concept)

    def under(concept: Concept) -> list[Concept]:
        return [concept, *(part for child in children[concept.id] for part in under(child))]

    return [under(root) for root in children[None]]


def embed_tree(concepts: list[Concept], documents: Sequence[Document], encoder: Encoder) -> Tree:
    sources = [{(s.lesson, s.section) for s in concept.sources} for concept in concepts]
    lessons = {lesson for own in sources for lesson, _ in own}
    passages = passages_of(document for document in documents if document.name in lessons)
    held = np.array([[(p.lesson, p.section) in own for p in passages] for own in sources], "f")
    taught = unit(held @ encoder.encode([passage.headed_text for passage in passages]))
    return Tree(concepts, unit(encoder.encode([c.name for c in concepts]) + 2 * taught))


class ConceptIndex:
    def __init__(
        self, concepts: Sequence[Concept], documents: Sequence[Document], encoder: Encoder
    ) -> None:
        self._encoder = encoder
        self._trees = [embed_tree(tree, documents, encoder) for tree in split_into_trees(concepts)]

    def search(self, query: str, k: int) -> list[tuple[Concept, float]]:
        """Up to k concepts of the trees nearest to the query, best first, with their cosines."""
        [wanted] = self._encoder.encode([query])
        nearest = best_first(np.array([tree.centre @ wanted for tree in self._trees]))
        found = [
            (concept, float(vector @ wanted))
            for tree in (self._trees[i] for i in nearest[:TREES_SEARCHED])
            for concept, vector in zip(tree.concepts, tree.vectors, strict=True)
        ]
        return sorted(found, key=lambda pair: -pair[1])[:k]

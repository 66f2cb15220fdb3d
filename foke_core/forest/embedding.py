"""Trees as vectors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.passages import passages_of
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import unit


@dataclass
class Tree:
    concepts: list[Concept]  # the root first
    vectors: np.ndarray  # of each concept's name and passages together

    @property
    def root(self) -> Concept:
        return self.concepts[0]

    @property
    def centre(self) -> np.ndarray:
        return unit(self.vectors.mean(axis=0))

    def remove(self, part: Concept) -> None:
        self.vectors = np.delete(self.vectors, self.concepts.index(part), axis=0)
        self.concepts.remove(part)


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

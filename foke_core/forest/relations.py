"""Links among concepts: within a tree, and between trees that are alike (FOKE's equation 2)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.retrieval import Tree
from foke_core.forest.usage import Usage
from foke_core.forest.values import Concept, Prerequisite, Related
from foke_core.language.vectors import best_first

TREES_ALIKE = 0.75  # the threshold of equation 2
CONCEPTS_ALIKE = 0.8
BUILDS_ON = 0.55  # the least cosine between a concept and its prerequisite
MOST_RELATED = 3  # trees, for each tree


def links_within(tree: Tree, document: Document) -> Iterator[Prerequisite]:
    """Each part builds on the earlier part that it most resembles and borrows from, if any."""
    parts, vectors = tree.concepts[1:], tree.vectors[1:]
    usage = Usage([" ".join(document.sections[s.section].text for s in p.sources) for p in parts])
    uses, likeness = usage.table(), vectors @ vectors.T
    for after in range(1, len(parts)):
        before = int(np.argmax((likeness + uses / 2)[after, :after]))
        # Terms from one stretch of text are taught side by side.
        if likeness[after, before] >= BUILDS_ON and parts[before].sources != parts[after].sources:
            yield Prerequisite(
                before=parts[before].id,
                after=parts[after].id,
                confidence=round(
                    float(0.6 * likeness[after, before] + 0.4 * uses[after, before]), 2
                ),
                reason=reason(parts[before], parts[after], usage.borrowed(after, before)),
            )


def link_between(before: Tree, after: Tree, confidence: float) -> Iterator[Prerequisite]:
    """Where one lesson builds on another, the pair of their parts that most shows it."""
    likeness = before.vectors[1:] @ after.vectors[1:].T
    if likeness.max(initial=0) >= BUILDS_ON:
        row, column = np.unravel_index(likeness.argmax(), likeness.shape)
        first, second = before.concepts[row + 1], after.concepts[column + 1]
        yield Prerequisite(
            before=first.id,
            after=second.id,
            confidence=round(confidence * float(likeness.max()), 2),
            reason=f"“{after.root.name}” builds on “{before.root.name}”, "
            f"and “{first.name}” is the part nearest to “{second.name}”.",
        )


def related_concepts(trees: Sequence[Tree]) -> Iterator[Related]:
    """Like trees, and within each such pair the likest parts. Other pairs are never compared."""
    centres = np.array([tree.centre for tree in trees])
    nearest = [best_first(centres @ tree.centre)[: MOST_RELATED + 1] for tree in trees]
    for (i, first), (j, second) in combinations(enumerate(trees), 2):
        alike = float(first.centre @ second.centre)
        if alike < TREES_ALIKE or not (j in nearest[i] or i in nearest[j]):
            continue
        yield Related(first=first.root.id, second=second.root.id, similarity=round(alike, 2))
        likeness = first.vectors[1:] @ second.vectors[1:].T
        for row, column in np.argwhere(likeness >= CONCEPTS_ALIKE):
            if likeness[row, column] >= max(likeness[row].max(), likeness[:, column].max()):
                yield Related(
                    first=first.concepts[row + 1].id,
                    second=second.concepts[column + 1].id,
                    similarity=round(float(likeness[row, column]), 2),
                )


def reason(before: Concept, after: Concept, words: list[str]) -> str:
    if not words:
        return f"“{after.name}” continues the subject of “{before.name}”."
    listed = ", ".join(f"“{word}”" for word in words)
    return f"“{after.name}” uses terms from “{before.name}”: {listed}."

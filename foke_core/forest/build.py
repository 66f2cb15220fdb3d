"""From lessons to a forest."""

import hashlib
from collections.abc import Sequence

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.values import Concept, Forest, Prerequisite, Source
from foke_core.language.encoder import Encoder


def build_forest(documents: Sequence[Document], encoder: Encoder) -> Forest:
    trees = [_tree(document) for document in documents]
    vectors = encoder.encode([". ".join(c.name for c in tree) for tree in trees])
    forest = Forest(concepts=[concept for tree in trees for concept in tree])
    for after in range(1, len(trees)):
        likeness = vectors[:after] @ vectors[after]
        before = int(np.argmax(likeness))
        link = Prerequisite(
            before=trees[before][0].id,
            after=trees[after][0].id,
            confidence=float(np.clip(likeness[before], 0, 1)),
            reason="It is the earlier lesson nearest in subject.",
        )
        forest.prerequisites.append(link)
        names = {"before": documents[before].name, "after": documents[after].name}
        forest.lesson_prerequisites.append(link.model_copy(update=names))
    return forest


def _tree(document: Document) -> list[Concept]:
    root = Concept(id=_id(document.name), name=document.title)
    children: dict[str, Concept] = {}
    for number, section in enumerate(document.sections):
        owner = root
        if section.level == 2 and section.heading:
            key = _id(f"{document.name}/{section.heading}")
            owner = children.setdefault(key, Concept(id=key, name=section.heading, parent=root.id))
        owner.sources.append(Source(lesson=document.name, section=number))
    return [root, *children.values()]


def _id(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]

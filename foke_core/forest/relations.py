"""Links among concepts: within a tree, and between trees that are alike (FOKE's equation 2)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from foke_core.content.document import Document
from foke_core.content.translation import gettext as _
from foke_core.forest.embedding import Tree
from foke_core.forest.names import BETWEEN_ITEMS, name_key
from foke_core.forest.terms import mentions, stemmed
from foke_core.forest.values import Concept, Prerequisite, Related
from foke_core.language.scripts import word_count
from foke_core.language.vectors import best_first

TREES_ALIKE = 0.75  # the threshold of equation 2
CONCEPTS_ALIKE = 0.8
BUILDS_ON = 0.55  # the least cosine between a concept and its prerequisite
NAMED_AND_ALIKE = 0.3  # the same, when the concept's text calls the prerequisite by name
MOST_RELATED = 3  # trees, for each tree
MOST_BETWEEN = 2  # links between the parts of two trees


def links_within(tree: Tree, document: Document) -> Iterator[Prerequisite]:
    """Each part builds on one earlier part at most."""
    for after, text in enumerate(_texts(tree, document), 1):
        # Terms from one stretch of text are taught side by side.
        earlier = [
            i for i in range(1, after) if tree.concepts[i].sources != tree.concepts[after].sources
        ]
        if link := _best_link(tree, earlier, tree.concepts[after], tree.vectors[after], text):
            yield link


def links_between(
    before: Tree, after: Tree, document: Document, confidence: float
) -> list[Prerequisite]:
    """Where one lesson builds on another, the pairs of their parts that most show it."""
    earlier = list(range(1, len(before.concepts)))
    parts = zip(after.concepts[1:], after.vectors[1:], _texts(after, document), strict=True)
    links = [link for part in parts if (link := _best_link(before, earlier, *part))]
    for link in links:
        link.confidence = round(link.confidence * (1 + confidence) / 2, 2)
    return sorted(links, key=lambda link: -link.confidence)[:MOST_BETWEEN]


def _texts(tree: Tree, document: Document) -> list[str]:
    return [
        stemmed(" ".join(document.sections[source.section].text for source in part.sources))
        for part in tree.concepts[1:]
    ]


def _best_link(
    tree: Tree, candidates: list[int], after: Concept, vector: np.ndarray, text: str
) -> Prerequisite | None:
    """To the candidate that the later text most resembles and calls by name."""
    links = []
    for i in candidates:
        before, likeness = tree.concepts[i], float(tree.vectors[i] @ vector)
        count, term = max(
            (mentions(term, text), term) for term in BETWEEN_ITEMS().split(before.name)
        )
        # One word may be used in passing, or in another sense.
        named = count * word_count(term) >= 2 and not mentions(term, stemmed(after.name))
        if likeness >= (NAMED_AND_ALIKE if named else BUILDS_ON):
            links.append(
                Prerequisite(
                    before=before.id,
                    after=after.id,
                    confidence=round(0.7 * likeness + 0.3 * named * count / (count + 1), 2),
                    reason=reason(before, after, [term.lower()] if named else []),
                )
            )
    return max(links, key=lambda link: link.confidence, default=None)


def related_concepts(trees: Sequence[Tree]) -> Iterator[Related]:
    """Like trees, and within each such pair the likest parts. Other pairs are never compared."""
    centres = np.array([tree.centre for tree in trees])
    nearest = [best_first(centres @ centre)[: MOST_RELATED + 1] for centre in centres]
    for (i, first), (j, second) in combinations(enumerate(trees), 2):
        alike = float(centres[i] @ centres[j])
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
    listed = ", ".join(_("“{word}”").format(word=word) for word in words)
    if not words:
        sentence = _("“{after}” continues the subject of “{before}”.")
    elif name_key(listed) == name_key(before.name):
        sentence = _("The text on “{after}” relies on “{before}” by name.")
    else:
        sentence = _("“{after}” uses {words} from “{before}”.")
    return sentence.format(before=before.name, after=after.name, words=listed)

"""Each question's chance of testing each concept, before anyone has confirmed a tag."""

from collections.abc import Sequence

import numpy as np

from foke_core.annotation.bank import Bank
from foke_core.annotation.material import Material
from foke_core.content.document import Document
from foke_core.forest.headings import tidy
from foke_core.forest.names import name_key
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import softmax

# Log-odds for each unit of a measure. docs/benchmarks/content.md says how they were chosen.
WEIGHTS = {
    "name meaning": 2.5,
    "name spelling": 7.0,
    "section words": 5.0,
    "section meaning": 4.5,
    "section formulas": 9.5,
    "worked examples": 3.5,
    "best passage": 5.0,
    "lesson meaning": 5.5,
    "lesson words": 22.0,
    "passages that name it": 4.0,
    "length": 0.4,
}
WITHOUT_LESSONS = {"name meaning": 9.0, "name spelling": 13.0}  # names then have to say everything
FILED_UNDER = 2.0  # for a question whose category has the name of the concept or of its parent
BALANCE = 0.65  # 0 lets one concept take every question; 1 gives each the same number
HEADING_ONLY = 120  # words; a concept with parts and less text of its own is only their heading


def match(
    bank: Bank, concepts: Sequence[Concept], documents: Sequence[Document], encoder: Encoder
) -> np.ndarray:
    """Questions by concepts; each row sums to 1."""
    measures = _naming(bank, [concept.name for concept in concepts], encoder)
    parents = {concept.parent for concept in concepts}
    heading_only = np.array([concept.id in parents for concept in concepts])
    if any(section.text for document in documents for section in document.sections):
        material = Material(documents, concepts, encoder)
        measures |= material.resemblances(bank) | {"length": np.log(material.words + 100)}
        heading_only &= material.words < HEADING_ONLY
        scores, groups = _weighed(measures, WEIGHTS), material.lessons
    else:
        described = _naming(bank, [c.definition or c.name for c in concepts], encoder)
        scores = (_weighed(measures, WITHOUT_LESSONS) + _weighed(described, WITHOUT_LESSONS)) / 2
        groups = np.eye(len(concepts))
    scores = scores + FILED_UNDER * _filed_under(bank, concepts)
    return _balanced(scores - 4 * heading_only, groups, heading_only)


def _naming(bank: Bank, names: list[str], encoder: Encoder) -> dict[str, np.ndarray]:
    return {
        "name meaning": bank.vectors @ encoder.encode(names).T,
        "name spelling": bank.spelling.likeness(names).T,
    }


def _filed_under(bank: Bank, concepts: Sequence[Concept]) -> np.ndarray:
    keys = {concept.id: name_key(concept.name) for concept in concepts}
    own = np.array([keys[concept.id] for concept in concepts])
    above = np.array([keys.get(concept.parent or concept.id, "") for concept in concepts])
    filed = np.array([name_key(tidy(category)) for category in bank.categories])[:, None]
    return ((filed == own) | (filed == above)) & (filed != "")


def _weighed(measures: dict[str, np.ndarray], weights: dict[str, float]) -> np.ndarray:
    return np.asarray(sum(weights[name] * measure for name, measure in measures.items()))


def _balanced(scores: np.ndarray, groups: np.ndarray, heading_only: np.ndarray) -> np.ndarray:
    """Stops a broadly worded concept from taking its neighbours' questions.

    `groups` gives each concept's lessons. Those of a lesson that the bank hardly touches are owed
    no questions, so a bank on one chapter is not spread over the book.
    """
    taken = softmax(2 * scores).sum(axis=0)
    density = groups @ (taken @ groups / (groups.sum(axis=0) + 0.1))
    usual = taken @ density / taken.sum()
    owed = density**2 / (density**2 + (0.2 * usual) ** 2) * ~heading_only + 1e-6
    # Lessons get about as many questions as each other, however finely they are divided.
    owed *= (groups @ (1 / (groups.sum(axis=0) + 0.3))) ** 0.75
    owed *= len(scores) / owed.sum()
    odds, lift = softmax(scores), np.ones(scores.shape[1])
    for _ in range(20):
        demand = (1 / (odds @ lift)) @ odds
        lift = ((owed + 0.3) / (demand + 0.3)) ** BALANCE
    return softmax(scores + np.log(lift))

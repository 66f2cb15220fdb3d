"""Invented courses, for pre-training and for measuring."""

from dataclasses import dataclass

import numpy as np

from foke_core.planning.sequencer.simulation import Readers
from foke_core.planning.sequencer.values import Corpus

DIMENSIONS = 32


@dataclass(frozen=True)
class Invented:
    """One skill for each document. `needs[d, e]` says that d needs e."""

    corpus: Corpus
    needs: np.ndarray
    worth: np.ndarray

    def readers(
        self, count: int, chance: np.random.Generator, noise: float = 0, forgetting: float = 0
    ) -> Readers:
        """Half start from nothing. The others know part of the course, each a different part."""
        size = len(self.needs)
        known = np.zeros((count, size), bool)
        ahead = chance.integers(size * 2 // 3 + 1, size=count) * (chance.random(count) < 0.5)
        for step in range(ahead.max()):
            ready = ~known & ~(~known @ self.needs.T)
            chosen = (ready * chance.random(known.shape)).argmax(-1)
            known[np.arange(count), chosen] |= step < ahead
        needs = np.broadcast_to(self.needs, (count, size, size))
        skills, goal = np.eye(size, dtype=bool), np.ones(size, bool)
        return Readers(skills, needs, self.worth, known, goal, chance, noise, forgetting)


def invent(size: int, chance: np.random.Generator, *, branching: bool = False) -> Invented:
    """A chain, or a course in which a document needs one or two of the six before it."""
    needs = np.eye(size, k=-1, dtype=bool)
    if branching:
        for document in range(1, size):
            needs[document] = False
            needs[document, chance.integers(max(0, document - 6), document, size=2)] = True
    mentions, vectors = _keywords(needs, chance)
    worth = chance.integers(1, 4, size) if branching else np.ones(size)
    order = chance.permutation(size)
    return Invented(Corpus(mentions[order], vectors, order), needs[order][:, order], worth)


def _keywords(needs: np.ndarray, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Each document brings some new keywords, and reuses some from what it builds on."""
    size = len(needs)
    owner = np.repeat(np.arange(size), chance.integers(1, chance.integers(3, 8), size))
    carried, common = chance.uniform(0.15, 0.6), chance.uniform(0.02, 0.15)
    # A few keywords, mostly early ones, turn up all through a course.
    general = (chance.random(len(owner)) < 2 * common * (1 - owner / size)) * 0.4 + 0.015
    subjects = chance.standard_normal((size, DIMENSIONS))
    mentions = np.zeros((size, len(owner)), bool)
    for document, needed in enumerate(needs):
        if needed.any():
            subjects[document] = 0.7 * (subjects[document] + subjects[needed].mean(0))
        odds = carried * mentions[needed].any(0) + general * np.where(owner < document, 1, 0.2)
        mentions[document] = (owner == document) | (chance.random(len(owner)) < odds)
    blur = chance.uniform(1, 3) * chance.standard_normal((len(owner), DIMENSIONS))
    return mentions, subjects[owner] + blur

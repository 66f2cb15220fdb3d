"""What each document probably leans on, before its own feedback is looked at."""

from dataclasses import dataclass

import numpy as np

from foke_core.language.vectors import best_first
from foke_core.planning.sequencer.belief import Structure
from foke_core.planning.sequencer.values import Corpus

CANDIDATES = 24  # documents that one may lean on


@dataclass(frozen=True)
class Odds:
    """Each has a row for a document, over the others."""

    key: np.ndarray
    alternative: np.ndarray  # for the row's document, whatever its key
    twin: np.ndarray  # as an alternative to the row's document, where that is the key
    helper: np.ndarray
    overlap: np.ndarray


class Priors:
    """A document leans on those that are like it, come shortly before it, or the map names."""

    def __init__(self, corpus: Corpus) -> None:
        self.order, size = corpus.order, len(corpus)
        apart = ~np.eye(size, dtype=bool)
        usual = corpus.likeness[apart]
        alike = apart * np.exp((corpus.likeness - usual.mean()) / (usual.std() + 0.01)).clip(max=50)
        leaning, near = np.sqrt(alike), alike
        self.free = np.full(size, 0.1)  # the chance of needing nothing
        if self.order is not None:
            back = self.order[:, None] - self.order
            closeness = 0.6 ** np.abs(back) + 0.1 / size
            leaning, near = leaning * closeness * np.where(back > 0, 1, 0.01), near * closeness
            self.free = 0.02 + 0.95 * 0.4**self.order
        self.leaning, self.near, self.likest = shares(leaning), shares(near), shares(alike**2)
        for before, after in corpus.prerequisites:
            self.leaning[after, before] += 1
        merit = np.where(apart, self.leaning + 0.2 * self.near, -1)
        self.candidates = best_first(merit)[:, : min(CANDIDATES, size - 1)]

    def given(self, found: Structure) -> Odds:
        """What has been learned of other documents sharpens the priors of each."""
        key = shares(self.leaning) + self._habit(found.key)
        if self.order is None:
            # Like documents lean on like documents.
            sure = (found.key + found.alternative) ** 2
            key += self.likest @ sure @ (self.likest + np.eye(len(sure)))
        # Documents that repeat each other stand in for and help with each other, and the reverse.
        # That is a circle, which is kept from feeding on itself by asking for likeness too.
        plausible = np.minimum(4 * self.near, 1)
        repeats = (found.overlap + found.cover) * plausible
        either = found.key.T @ found.alternative * plausible
        twin = self.near + 15 * (repeats + repeats.T) ** 2
        overlap = 0.3 * self.near + 10 * repeats.T**2 + 1.5 * (either + either.T) ** 2
        return Odds(
            key=key,
            alternative=self._habit(found.alternative),
            twin=twin,
            helper=twin + self._habit(found.helper * (1 - found.knack[:, None])),
            overlap=overlap + self._habit(found.overlap),
        )

    def _habit(self, found: np.ndarray) -> np.ndarray:
        """As far back in the course as other documents lean, one is likely to lean too."""
        if self.order is None:
            return np.zeros_like(found)
        back, sure = self.order[:, None] - self.order + len(found), found**2
        return 6 * (np.bincount(back.ravel(), sure.ravel())[back] - sure) / len(found)


def shares(weights: np.ndarray) -> np.ndarray:
    return weights / np.maximum(weights.sum(-1, keepdims=True), 1e-12)

"""Policies that learn nothing, to compare with."""

import numpy as np

from foke_core.planning.sequencer.simulation import Readers
from foke_core.planning.sequencer.values import HARD


class InOrder:
    """Walks the course order from `first`, by `stride`, and goes `back` when it is too hard."""

    def __init__(
        self, order: np.ndarray, learners: int, first: int, stride: int, back: int
    ) -> None:
        self.order, self.stride, self.back = order, stride, back
        self.place = np.full(learners, first)

    def scores(self) -> np.ndarray:
        return -np.abs(self.order - self.place[:, None])

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> None:
        stuck = (verdicts == HARD) & (self.back > 0)
        self.place = np.maximum(self.place + np.where(stuck, -self.back, self.stride), 0)


class Oracle:
    """Sees the hidden state and takes the largest gain; at a tie, the weightier document."""

    def __init__(self, readers: Readers) -> None:
        self.readers = readers

    def scores(self) -> np.ndarray:
        return self.readers.gains() + self.readers.teaches @ self.readers.worth / 100

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> None:
        """It needs no verdicts."""

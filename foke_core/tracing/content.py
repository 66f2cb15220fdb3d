"""Questions' vectors and traits, reduced to the few directions in which a course's bank varies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from foke_core.tracing.log import Log

DIRECTIONS = 48
FARTHEST = 4  # standard deviations


@dataclass
class Axes:
    centre: np.ndarray
    axes: np.ndarray

    def __call__(self, rows: Sequence[np.ndarray | None]) -> np.ndarray:
        """A row that is missing, or comes from another encoder, lies at the centre."""
        usable = [i for i, row in enumerate(rows) if _fits(row, len(self.centre))]
        placed = np.zeros((len(rows), self.axes.shape[1]))
        if usable:
            placed[usable] = (np.array([rows[i] for i in usable]) - self.centre) @ self.axes
        return placed


@dataclass
class Content:
    """Both parts are scaled to a mean squared length of about 1."""

    meaning: Axes
    form: Axes

    @classmethod
    def fit(cls, log: Log) -> Self:
        vectors = _stacked([question.vector for question in log.questions])
        traits = _stacked([question.traits for question in log.questions])
        centred = vectors - vectors.mean(axis=0)
        _, sizes, axes = np.linalg.svd(centred, full_matrices=False)
        length = np.sqrt((sizes[:DIRECTIONS] ** 2).sum() / len(vectors))
        spread = traits.std(axis=0) * np.sqrt(traits.shape[1])
        return cls(
            Axes(vectors.mean(axis=0), axes[:DIRECTIONS].T / max(length, 0.1)),
            Axes(traits.mean(axis=0), np.diag((spread > 1e-6) / spread.clip(1e-6))),
        )

    def of(self, log: Log) -> tuple[np.ndarray, np.ndarray]:
        form = self.form([question.traits for question in log.questions])
        reach = FARTHEST / np.sqrt(max(1, form.shape[1]))
        meaning = self.meaning([question.vector for question in log.questions])
        return meaning, form.clip(-reach, reach)


def _fits(row: np.ndarray | None, width: int) -> bool:
    return row is not None and len(row) == width > 0


def _stacked(rows: Sequence[np.ndarray | None]) -> np.ndarray:
    """The rows of the commonest width."""
    width = int(np.bincount([len(row) for row in rows if row is not None], minlength=1).argmax())
    return np.array([row for row in rows if _fits(row, width)] or [[]], float)

"""Questions' vectors and traits, reduced to the directions in which a course's bank varies."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from foke_core.tracing.log import Log
from foke_core.tracing.values import Question

DIRECTIONS = 192
MOST_QUESTIONS = 1500  # whose text finds the directions
SHARES = np.array([0.12, 0.05, 0.6, 0.23, 0.12])  # of the vector, and of each of `Traits`


@dataclass
class Content:
    widths: np.ndarray
    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def fit(cls, log: Log) -> Self:
        parts = _parts(log.questions)
        usual = (Counter(len(row) for row in part if row is not None) for part in parts)
        widths = np.array([max(counts, key=counts.__getitem__, default=0) for counts in usual])
        rows = _joined(parts, widths)
        rows = rows[~np.isnan(rows).all(axis=1)]
        rows = rows[:: len(rows) // MOST_QUESTIONS + 1]
        given = (~np.isnan(rows)).sum(axis=0).clip(1)
        centre = np.nansum(rows, axis=0) / given
        rows = np.nan_to_num(rows - centre)
        part = np.repeat(np.arange(len(widths)), widths)
        spread = np.bincount(part, (rows**2).sum(axis=0) / given, len(widths))
        scale = np.sqrt(SHARES / (spread + 0.05))[part].astype(np.float32)
        rows *= scale
        sizes, left = np.linalg.eigh(rows @ rows.T)
        kept = np.flatnonzero(sizes > 1e-3)[::-1][:DIRECTIONS]
        axes = scale[:, None] * (rows.T @ left[:, kept]) / np.sqrt(sizes[kept])
        return cls(widths, centre.astype(np.float32), axes.astype(np.float32))

    def of(self, log: Log) -> np.ndarray:
        """A row for each question, of length about 1; zeros for one with no text."""
        known = self._known
        if new := [each for each in dict.fromkeys(log.questions) if each not in known]:
            rows = np.nan_to_num(_joined(_parts(new), self.widths) - self.centre) @ self.axes
            known.update(zip(new, rows, strict=True))
        found = np.array([known[question] for question in log.questions], np.float32)
        return found.reshape(len(log.questions), self.axes.shape[1])

    @cached_property
    def _known(self) -> WeakKeyDictionary[Question, np.ndarray]:
        """A service asks about the same questions for every student."""
        return WeakKeyDictionary()


def _parts(questions: list[Question]) -> list[list[np.ndarray | None]]:
    traits = [question.traits for question in questions]
    parts = [[own[part] if own else None for own in traits] for part in range(len(SHARES) - 1)]
    return [[question.vector for question in questions], *parts]


def _joined(parts: list[list[np.ndarray | None]], widths: np.ndarray) -> np.ndarray:
    """NaN where a part is missing, or has another width since the encoder was changed."""
    rows = np.full((len(parts[0]), widths.sum()), np.nan, np.float32)
    for part, width, end in zip(parts, widths, widths.cumsum(), strict=True):
        for place, row in enumerate(part if width else []):
            if row is not None and len(row) == width:
                rows[place, end - width : end] = row
    return rows

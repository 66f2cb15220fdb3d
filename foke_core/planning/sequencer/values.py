"""What a sequencer is given, and what it offers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Protocol

import numpy as np

from foke_core.language.vectors import unit

EASY, LEARNED, HARD = range(3)


@dataclass(frozen=True)
class Corpus:
    mentions: np.ndarray  # documents by keywords, boolean
    vectors: np.ndarray  # a row for each keyword
    order: np.ndarray | None = None  # each document's place in the course, from 0
    prerequisites: Sequence[tuple[int, int]] = ()  # (before, after); only a prior

    def __len__(self) -> int:
        return len(self.mentions)

    @cached_property
    def rarity(self) -> np.ndarray:
        return np.log((1 + len(self)) / np.maximum(self.mentions.sum(0), 1))

    @cached_property
    def keyword_vectors(self) -> np.ndarray:
        """Without what the whole course has in common."""
        return unit(self.vectors - self.vectors.mean(0))

    @cached_property
    def document_vectors(self) -> np.ndarray:
        return unit(self.mentions @ self.keyword_vectors)

    @cached_property
    def likeness(self) -> np.ndarray:
        """Between documents, by shared keywords and by meaning."""
        words = unit(self.mentions * self.rarity)
        return (words @ words.T + self.document_vectors @ self.document_vectors.T) / 2


@dataclass(frozen=True)
class Log:
    """Learners by steps. After a learner's last step, the document is -1."""

    documents: np.ndarray
    verdicts: np.ndarray
    rewards: np.ndarray

    @classmethod
    def of(cls, histories: Sequence[Sequence[tuple[int, int]]]) -> "Log":
        """From each learner's documents and verdicts. Learning something is worth 1."""
        steps = np.full((len(histories), max(map(len, histories), default=0), 2), -1)
        for row, history in zip(steps, histories, strict=True):
            row[: len(history)] = np.reshape(history, (-1, 2))
        return cls(steps[..., 0], steps[..., 1], (steps[..., 1] == LEARNED).astype(float))

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, learners: slice | np.ndarray) -> "Log":
        return Log(self.documents[learners], self.verdicts[learners], self.rewards[learners])

    def __add__(self, more: "Log") -> "Log":
        return Log(*(np.vstack([getattr(x, f.name) for x in (self, more)]) for f in fields(Log)))

    def steps(self) -> list[tuple[np.ndarray, np.ndarray]]:
        return list(zip(self.documents.T, self.verdicts.T, strict=True))


class Walk(Protocol):
    """A group of learners on their way through a corpus."""

    def scores(self) -> np.ndarray:
        """Learners by documents; the highest is the one to read next."""

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> None:
        """One step for each learner, or -1 for one who took none."""


class JudgedWalk(Walk, Protocol):
    def confidence(self) -> np.ndarray:
        """Learners by documents, from 0 to 1: how sure it is that each would teach."""


class Sequencer(Protocol):
    def start(self, learners: int, explore: np.random.Generator | None = None) -> JudgedWalk: ...

    def learn(self, log: Log, *, thorough: bool = True) -> None:
        """From all feedback so far. A quick update may skip what changes slowly."""

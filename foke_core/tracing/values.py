"""What a tracer learns from, and what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Key = int | str  # of a question or a concept


class Answer(NamedTuple):
    question: Key
    score: float  # 0 to 1
    at: float | None = None  # seconds from any origin
    weight: float = 1  # below 1 for weaker evidence, such as an answer after hints
    correct: bool | None = None  # if given, tracers foretell this and not the score

    @property
    def outcome(self) -> float:
        return self.score if self.correct is None else float(self.correct)


class Traits(NamedTuple):
    form: np.ndarray
    wording: np.ndarray
    answer: np.ndarray
    rating: np.ndarray | None


@dataclass(frozen=True, eq=False)
class Question:
    concepts: Sequence[Key] = ()
    vector: np.ndarray | None = None  # from `annotation.similar.question_vectors`
    traits: Traits | None = None  # from `traits.traits_of`


class Influence(NamedTuple):
    answer: int  # its place in the history
    effect: float  # the chance with this answer, less the chance without it


History = Sequence[Answer]  # one student's, oldest first
Questions = Mapping[Any, Question]  # by key; one that is missing has no concepts and no text

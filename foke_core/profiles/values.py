"""A class as the embedding sees it. Learners, questions and concepts are numbered from 0."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

SHRINK = 3.0  # answers assumed to be as expected


class Relation(IntEnum):
    PREREQUISITE = 0  # the head is learned before the tail
    PART_OF = 1
    RELATED = 2


class Triple(NamedTuple):
    head: int
    relation: Relation
    tail: int


@dataclass(frozen=True)
class Cohort:
    """The arrays have an entry for each answer, by learner and then in time."""

    learner: np.ndarray
    question: np.ndarray
    score: np.ndarray
    seconds: np.ndarray
    hints: np.ndarray
    attributes: Sequence[Collection[str]]  # what each learner has chosen to say
    tags: Sequence[Sequence[int]]  # each question's concepts
    topics: Sequence[int]  # each concept's tree, in teaching order
    triples: Sequence[Triple] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.attributes), len(self.topics)

    def keeping(self, kept: np.ndarray) -> "Cohort":
        return replace(
            self,
            learner=self.learner[kept],
            question=self.question[kept],
            score=self.score[kept],
            seconds=self.seconds[kept],
            hints=self.hints[kept],
        )

    @cached_property
    def counts(self) -> np.ndarray:
        return self.by_learner(np.ones(len(self.learner)))

    @cached_property
    def place(self) -> np.ndarray:
        """How many of its learner's answers came before each."""
        return np.arange(len(self.learner)) - (self.counts.cumsum() - self.counts)[self.learner]

    @cached_property
    def rates(self) -> np.ndarray:
        """The class's mean score on each question."""
        mean, size = (self.score.sum() + 1) / (len(self.score) + 2), len(self.tags)
        total = np.bincount(self.question, self.score, size)
        return (total + SHRINK * mean) / (np.bincount(self.question, minlength=size) + SHRINK)

    @cached_property
    def surprise(self) -> np.ndarray:
        return self.score - self.rates[self.question]

    @cached_property
    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """Each answer's number, once for each of its concepts, and those concepts."""
        sizes = np.array([len(own) for own in self.tags], int)
        flat = np.array([concept for own in self.tags for concept in own], int)
        each = sizes[self.question]
        answer = np.repeat(np.arange(len(each)), each)
        within = np.arange(len(answer)) - (each.cumsum() - each)[answer]
        return answer, flat[(sizes.cumsum() - sizes)[self.question[answer]] + within]

    def by_learner(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.learner, values, self.shape[0])

    def by_concept(self, values: np.ndarray) -> np.ndarray:
        """Sums, with a row for each learner and a column for each concept."""
        (answer, concept), (learners, concepts) = self.pairs, self.shape
        cell = self.learner[answer] * concepts + concept
        return np.bincount(cell, values[answer], learners * concepts).reshape(self.shape)

    @cached_property
    def tries(self) -> np.ndarray:
        return self.by_concept(np.ones(len(self.learner)))

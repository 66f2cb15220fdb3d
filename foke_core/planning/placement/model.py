"""What a student might know, and how each such student would answer each question.

The belief is carried by a fixed sample of states. A state is an ability, and a set of known
concepts that holds the prerequisites of each of its members.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

STATES = 1024
ABILITY = np.array([NormalDist().inv_cdf((n + 0.5) / STATES) for n in range(STATES)], np.float32)
BASE = np.vstack([np.ones_like(ABILITY), ABILITY])
STRAY = 1.2  # how far knowing one concept strays from ability, in its standard deviations
SLIP = 0.02
# A question's weights: on a constant, on ability, and on knowing all of its concepts.
UNCALIBRATED = (0.0, 0.6, 2.5)


@dataclass(frozen=True)
class Bank:
    concepts: Sequence[int]  # in teaching order
    needs: Mapping[int, Sequence[int]]  # each concept's prerequisites
    tags: Mapping[int, Sequence[int]]  # each question's concepts
    guess: Mapping[int, float] = field(default_factory=dict)  # the chance of luck on a question


@dataclass(frozen=True)
class Calibration:
    """What a class's answers have shown. It is empty in a new course, and outlasts edits."""

    weights: Mapping[int, Sequence[float]] = field(default_factory=dict)  # by question
    thresholds: Mapping[int, float] = field(default_factory=dict)  # the ability a concept takes
    typical: Sequence[float] = UNCALIBRATED  # the weights of a question that nobody has answered


class Model:
    def __init__(self, bank: Bank, calibration: Calibration) -> None:
        self.bank = bank
        self.row = {question: row for row, question in enumerate(bank.tags)}
        self.guess = np.array([bank.guess.get(q, 0) for q in bank.tags], np.float32)[:, None]
        self.place = {concept: row for row, concept in enumerate(bank.concepts)}
        self._links = [
            (self.place[basis], row)
            for concept, row in self.place.items()
            for basis in bank.needs.get(concept, ())
            if basis in self.place
        ]
        stray = np.random.default_rng(1).standard_normal((len(self.place), STATES), np.float32)
        self._reach = ABILITY + STRAY * stray
        # Until the class shows otherwise, fewer students know what is taught later.
        by_order = zip(bank.concepts, np.linspace(-1, 0.7, len(self.place)), strict=True)
        weights = [calibration.weights.get(q, calibration.typical) for q in bank.tags]
        self.set(
            np.array([calibration.thresholds.get(concept, usual) for concept, usual in by_order]),
            np.array(weights).reshape(-1, len(UNCALIBRATED)),
        )

    def set(self, thresholds: np.ndarray, weights: np.ndarray) -> None:
        self.thresholds, self.weights = thresholds, weights.astype(np.float32)
        self.known = self._reach > thresholds[:, None]  # by concept and state
        count = None
        while count != (count := np.count_nonzero(self.known)):
            for basis, concept in self._links:
                self.known[concept] &= self.known[basis]
        tags = ([self.place[concept] for concept in each] for each in self.bank.tags.values())
        ready = np.array([self.known[rows].all(axis=0) for rows in tags], np.float32)
        self.ready = ready.reshape(-1, STATES) - 0.5
        logits = self.weights[:, :-1] @ BASE + self.weights[:, -1:] * self.ready
        solved = 1 / (1 + np.exp(-logits.clip(-9, 9)))
        span = 1 - SLIP - self.guess
        self.chance = self.guess + span * solved  # of a right answer, by question and state
        self.slope = span * solved * (1 - solved)  # of that chance, against the logit

    def tabulate(self, students: Sequence[Mapping[int, float]]) -> tuple[np.ndarray, np.ndarray]:
        """The credit earned and lost, a row for each student, from their scores by question."""
        right, wrong = np.zeros((2, len(students), len(self.row)), np.float32)
        for student, scores in enumerate(students):
            for question, score in scores.items():
                if (row := self.row.get(question)) is not None:
                    right[student, row], wrong[student, row] = score, 1 - score
        return right, wrong

    def belief(self, right: np.ndarray, wrong: np.ndarray) -> np.ndarray:
        """The chance of each state, a row for each student."""
        asked = np.flatnonzero((right + wrong).any(axis=0))
        chance = self.chance[asked]
        likelihood = right[:, asked] @ np.log(chance) + wrong[:, asked] @ np.log(1 - chance)
        # Floored, since numbers too small to hold in full are very slow to multiply.
        belief = np.exp((likelihood - likelihood.max(axis=1, keepdims=True)).clip(min=-30))
        return belief / belief.sum(axis=1, keepdims=True)

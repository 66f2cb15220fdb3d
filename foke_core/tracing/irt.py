"""Dynamic item response theory: the filter, over questions of uncertain difficulty.

It is a tracer of its own, and the one that the others start from.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit

from foke_core.tracing.base import Tracer
from foke_core.tracing.belief import Beliefs, Dynamics, follow
from foke_core.tracing.difficulty import Calibration, Difficulty, Ease
from foke_core.tracing.log import Log
from foke_core.tracing.measures import losses

FOLDS = 8
HIDDEN = 0.04  # the share of questions that each fold meets as new
TUNING_ROWS, TUNING_DEPTH = 8000, 600  # in all, and from one student
STEPS = Dynamics(2, 2, 2.5, 2.5, 4, 3, 3, 2, 1.12)  # factors; also each setting's prior spread


@dataclass
class Irt(Tracer):
    name = "irt"
    difficulty: Difficulty
    dynamics: np.ndarray

    @classmethod
    def fit(cls, log: Log) -> Self:
        found = Rehearsal(log).irt
        return cls(found.difficulty, found.dynamics)

    def log_odds(self, log: Log) -> np.ndarray:
        return self.meet(log)[1].log_odds

    def meet(self, log: Log) -> tuple[Ease, Beliefs]:
        ease = self.difficulty.ease(log).at(log.question)
        return ease, self.believe(log, ease)

    def believe(self, log: Log, ease: Ease) -> Beliefs:
        base, dynamics = ease.mean + self.difficulty.practised(log), self.dynamics.tolist()
        return follow(log, base, ease.variance, Dynamics(*dynamics), slice(None))


class Rehearsal:
    """The training students, each met as a stranger: with eases from the other folds alone.

    Whatever learns from these rows learns how far such eases can be trusted.
    """

    def __init__(self, log: Log) -> None:
        calibration, chance = Calibration(log), np.random.default_rng(0)
        self.log, self.difficulty = log, calibration.model
        self.fold = chance.permutation(len(log.lengths))[log.student] % FOLDS
        self.folds: list[tuple[np.ndarray, np.ndarray, Ease]] = []  # own rows, known rows, eases
        self.ease = Ease(*np.zeros((len(Ease._fields), len(log))))
        for fold in np.unique(self.fold):
            shown = chance.random(len(log.questions)) >= HIDDEN
            own, known = self.fold == fold, (self.fold != fold) & shown[log.question]
            self.folds.append((own, known, ease := calibration.using(known)))
            for column, values in zip(self.ease, ease.at(log.question[own]), strict=True):
                column[own] = values
        self.irt = Irt(self.difficulty, np.array(self._tune()))

    @cached_property
    def beliefs(self) -> Beliefs:
        return self.irt.believe(self.log, self.ease)

    def _tune(self) -> Dynamics:
        """One pass of coordinate search, which leaves a default only on evidence."""
        log = self.log
        base = self.ease.mean + self.difficulty.practised(log)
        rows = np.flatnonzero(log.step < TUNING_DEPTH)
        rows = rows[np.argsort(self.fold[rows], kind="stable")][:TUNING_ROWS]
        usual = Dynamics(ability=self.difficulty.ability_variance)

        def cost(moves: np.ndarray) -> tuple[float, Dynamics]:
            tried = Dynamics(*(np.array(usual) * np.array(STEPS) ** moves).tolist())
            chances = expit(follow(log, base, self.ease.variance, tried, rows).log_odds)
            return losses(log.outcome[rows], chances) @ log.weight[rows] + moves @ moves, tried

        moves = np.zeros(len(usual))
        best = cost(moves)
        for direction in np.eye(len(usual))[::-1]:
            for step in (direction, -direction):
                before = best
                while (tried := cost(moves + step))[0] < best[0]:
                    best, moves = tried, moves + step
                if best is not before:
                    break
        return best[1]

"""The interface that every tracer has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

import numpy as np
from scipy.special import expit

from foke_core.tracing.log import Log
from foke_core.tracing.values import Answer, History, Influence, Key, Questions

SUSPECTS = 12  # answers whose influence is measured
SUREST = 6.0  # log-odds


class Tracer(ABC):
    """A dataclass of arrays. It knows questions by their keys, and knows no student.

    `questions` is given at each call, so new questions and new tags count without a refit.
    """

    name: ClassVar[str]

    @classmethod
    @abstractmethod
    def fit(cls, log: Log) -> Self:
        """Works on any log, even an empty one."""

    @abstractmethod
    def log_odds(self, log: Log) -> np.ndarray:
        """For each row, from that student's earlier rows only."""

    def replay(self, histories: Sequence[History], questions: Questions) -> list[np.ndarray]:
        """The chance that each answer had, before it was given."""
        log = Log(histories, questions)
        return log.split(self._chances(log))

    def predict(
        self, history: History, asked: Sequence[Key], questions: Questions, at: float | None = None
    ) -> np.ndarray:
        """The chance on each question if it came next, at the time `at` or else at once."""
        log = Log([_probed(history, asked, at)], questions)
        return self._chances(log)[len(history) :]

    def explain(
        self,
        history: History,
        asked: Key,
        questions: Questions,
        at: float | None = None,
        count: int = 3,
    ) -> list[Influence]:
        """The past answers whose removal would change the chance most, weightiest first."""
        if not history:
            return []
        rows = _probed(history, [asked], at)
        heeded = self.heed(Log([rows], questions))
        suspects = [int(i) for i in np.argsort(-heeded)[: max(SUSPECTS, count)]]
        without = [rows[:i] + rows[i + 1 :] for i in suspects]
        chance, *others = (each[-1] for each in self.replay([rows, *without], questions))
        found = [Influence(i, float(chance - p)) for i, p in zip(suspects, others, strict=True)]
        return sorted(found, key=lambda one: -abs(one.effect))[:count]

    def heed(self, log: Log) -> np.ndarray:
        """How much each earlier row of one history may matter to its last row, on any scale."""
        tags = log.tags[log.question]
        shared = tags[:-1] @ tags[[-1]].toarray()[0]
        same = log.question[:-1] == log.question[-1]
        surprise = np.abs(log.outcome - self._chances(log))[:-1] * log.weight[:-1]
        age = np.arange(len(log) - 1, 0, -1)
        return surprise * (1 / age + (shared + 2 * same) / age**0.25)

    def _chances(self, log: Log) -> np.ndarray:
        return expit(self.log_odds(log).clip(-SUREST, SUREST)) if len(log) else np.zeros(0)


def _probed(history: History, asked: Sequence[Key], at: float | None) -> list[Answer]:
    if at is None and history:
        at = history[-1].at
    return [*history, *(Answer(key, 0, at, weight=0) for key in asked)]

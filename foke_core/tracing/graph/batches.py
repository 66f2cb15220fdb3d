"""A log as the networks read it: spans of each history, and the past rows that each row recalls."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from foke_core.tracing.belief import Beliefs
from foke_core.tracing.difficulty import Ease
from foke_core.tracing.features import surprises
from foke_core.tracing.graph.nodes import Placed
from foke_core.tracing.log import Log, pick

SPAN = 48  # answers that the LSTM or Transformer reads at a time
RECALLED = (6, 8, 2)  # the latest answers: of all, on the concepts, on the question
SITUATION, FORGETTING, RESULT = 8, 6, 4  # widths
SAME, FADING = 2, 3


class Past(NamedTuple):
    """Answers, in any shape."""

    question: Tensor  # places in `Batch.questions`
    result: Tensor  # zeros where there is no answer
    clock: np.ndarray  # the step, the seconds and the tries that had come before it


class Batch(NamedTuple):
    rows: np.ndarray
    questions: Placed
    question: Tensor
    start: Tensor  # the filter's log-odds
    situation: Tensor
    forgetting: Tensor
    spans: Past  # spans by places; each place holds the answer before it
    cell: Tensor  # of each row, in the flattened spans
    recalled: Past  # rows by `RECALLED`
    same: Tensor  # whether a recalled answer is on the concepts, and on the question
    fading: Tensor  # its distance in steps and in time, and the tries before it


class Batches:
    def __init__(self, log: Log, ease: Ease, beliefs: Beliefs, placed: Placed) -> None:
        self.log, self._placed, self._start = log, placed, beliefs.log_odds
        runs = (log.overall, log.by_concept, log.by_question)
        tries = np.log1p(np.column_stack([run.total(log.weight) for run in runs]))
        steps = [np.log1p(np.nan_to_num(log.step - run.last(log.step))) for run in runs[1:]]
        self._situation = np.column_stack([*beliefs, ease.mean, np.sqrt(ease.variance)])
        self._forgetting = np.column_stack([tries, *steps, _hours(log.pause)]) / 3
        self._result = log.weight[:, None] * np.column_stack(
            [2 * surprises(log, beliefs), 2 * log.score - 1, ease.mean / 2, np.ones(len(log))]
        )
        self._clock = np.column_stack([log.step, log.time, tries[:, 1]])

        recalled = []
        for run, count in zip(runs, RECALLED, strict=True):
            earlier = np.arange(len(log))
            for _ in range(count):
                recalled.append(earlier := np.where(earlier >= 0, run.previous[earlier], -1))
        self.recalled = np.column_stack(recalled)
        span, self._place = np.divmod(log.step.round().astype(int), SPAN)
        starts = np.flatnonzero(np.diff(log.student) | np.diff(span)) + 1
        self.spans = np.split(np.arange(len(log)), starts)

    def of(self, spans: np.ndarray, size: int) -> Iterator[Batch]:
        for first in range(0, len(spans), size):
            yield self._batch([self.spans[span] for span in spans[first : first + size]])

    def _batch(self, spans: list[np.ndarray]) -> Batch:
        log, rows = self.log, np.concatenate(spans)
        length = self._place[rows].max() + 1
        cell = np.repeat(np.arange(len(spans)), list(map(len, spans))) * length + self._place[rows]
        before = np.full((len(spans), length), -1)
        before.flat[cell], recalled = log.overall.previous[rows], self.recalled[rows]
        question, earlier = log.question[rows], pick(log.question, recalled)
        asked = np.unique(np.concatenate([[0], question, earlier.ravel()]))

        def past(places: np.ndarray) -> Past:
            questions = torch.from_numpy(np.searchsorted(asked, pick(log.question, places)))
            return Past(questions, _tensor(pick(self._result, places)), pick(self._clock, places))

        on_concepts = log.topic_codes[earlier] == log.topic_codes[question, None]
        answers = past(recalled)
        return Batch(
            rows,
            self._placed.at(asked),
            torch.from_numpy(np.searchsorted(asked, question)),
            _tensor(self._start[rows]),
            _tensor(self._situation[rows]),
            _tensor(self._forgetting[rows]),
            past(before),
            torch.from_numpy(cell),
            answers,
            _tensor(np.stack([on_concepts, earlier == question[:, None]], axis=-1)),
            fading(self._clock[rows, None], answers.clock),
        )


def fading(now: np.ndarray, then: np.ndarray) -> Tensor:
    """The two forgetting factors: the distance, in steps and in time, and the past tries."""
    apart = (now - then).clip(0)
    tries = np.broadcast_to(then[..., 2], apart.shape[:-1])
    return _tensor(np.stack([np.log1p(apart[..., 0]), _hours(apart[..., 1]), tries], axis=-1))


def _hours(seconds: np.ndarray) -> np.ndarray:
    return np.log1p(np.nan_to_num(seconds) / 3600)


def _tensor(values: np.ndarray) -> Tensor:
    return torch.from_numpy(values.astype(np.float32))

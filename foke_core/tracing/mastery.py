"""Mastery of one concept: a normal belief about the log-odds of answering its questions right.

Each answer moves the belief by one step of a logistic filter, so a right answer never lowers it.
Time and practice widen it again, so recent answers weigh most.
"""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

PRIOR_VARIANCE = 2.0
LEARNING_VARIANCE = 0.15  # added by each answer
DAILY_VARIANCE = 0.02
# A student who has just been shown a question's answer proves little by repeating it.
REPEAT_WEIGHT, REPEAT_WINDOW = 0.3, timedelta(days=1)
FEWEST_ANSWERS = 2
RECENT = 5
PASS = 0.5  # a score above this is called right


class Level(StrEnum):
    UNSURE = "unsure"  # too few answers to say
    WEAK = "weak"
    LEARNING = "learning"
    STRONG = "strong"


@dataclass(frozen=True)
class Observation:
    question: Hashable
    score: float  # 0 to 1
    at: datetime
    guess: float = 0  # the chance of a right answer by luck


@dataclass(frozen=True)
class Mastery:
    value: float  # the chance of answering a typical question right
    before: float | None  # the value before the latest answer, if there was one
    answers: int
    recent: tuple[bool, ...]  # whether each of the latest answers was right, oldest first
    last_at: datetime

    @property
    def level(self) -> Level:
        return level_of(self.value, self.answers)


def level_of(value: float, answers: int) -> Level:
    if answers < FEWEST_ANSWERS:
        return Level.UNSURE
    return Level.STRONG if value >= 0.75 else Level.LEARNING if value >= 0.5 else Level.WEAK


def trace(observations: Iterable[Observation]) -> Mastery:
    """Mastery after one or more answers on a concept, which are given oldest first."""
    mean, variance = 0.0, PRIOR_VARIANCE
    seen: dict[Hashable, datetime] = {}
    outcomes: list[bool] = []
    before = last_at = None
    for answer in observations:
        expected = _chance(mean)
        if last_at is not None:
            before = expected
            days = (answer.at - last_at) / timedelta(days=1)
            variance = min(PRIOR_VARIANCE, variance + LEARNING_VARIANCE + DAILY_VARIANCE * days)
        weight = 1 - answer.guess if answer.score > expected else 1
        if answer.question in seen and answer.at - seen[answer.question] < REPEAT_WINDOW:
            weight *= REPEAT_WEIGHT
        variance = 1 / (1 / variance + weight * expected * (1 - expected))
        mean += variance * weight * (answer.score - expected)
        seen[answer.question] = last_at = answer.at
        outcomes.append(answer.score > PASS)
    if last_at is None:
        raise ValueError("Mastery needs at least one answer.")
    return Mastery(_chance(mean), before, len(outcomes), tuple(outcomes[-RECENT:]), last_at)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))

"""A simulated class, whose students differ in ability and in each concept.

They relax after a right answer. The filter cannot learn that, so the other tracers have work to do.
"""

from functools import cache

import numpy as np
from scipy.special import expit

from foke_core.tracing.tracers import fit
from foke_core.tracing.values import Answer, Question

EASE = np.linspace(-2, 2, 24)
QUESTIONS = {q: Question([q % 4] if q % 6 else [q % 4, 4]) for q in range(24)}


def students(count, seed, length=60):
    chance, histories = np.random.default_rng(seed), []
    for _ in range(count):
        skills = chance.normal() + chance.normal(size=4)
        asked = chance.integers(24, size=length)
        right = [True]
        for log_odds in EASE[asked] + skills[asked % 4]:
            right.append(chance.random() < expit(log_odds + 1 - 2 * right[-1]))
        times = chance.exponential(3600, length).cumsum()
        histories.append(list(map(Answer, asked.tolist(), map(float, right[1:]), times)))
    return histories


@cache
def fitted(name):
    return fit(students(40, seed=1), QUESTIONS, name)


def replayed(tracer, histories, questions=QUESTIONS):
    """Outcomes and chances."""
    outcomes = np.array([answer.outcome for history in histories for answer in history])
    return outcomes, np.concatenate(tracer.replay(histories, questions))

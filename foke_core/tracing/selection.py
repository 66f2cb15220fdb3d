"""Choosing the model that serves a course, on students that no candidate was fitted to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from foke_core.tracing.base import Tracer
from foke_core.tracing.log import codes
from foke_core.tracing.measures import losses
from foke_core.tracing.tracers import DEFAULT, fit
from foke_core.tracing.values import History, Key, Questions

ONE_IN = 5
SERVING = "serving"
ENOUGH_FOR_GRAPHS = 5000  # answers


@dataclass(frozen=True)
class Contest:
    winner: Tracer | None  # None if the serving model stays
    losses: dict[str, float]  # mean log loss by tracer name, and under `SERVING`
    students: int  # held back
    answers: int


def held_back(students: Sequence[Key]) -> set[Key]:
    """About a fifth, by a hash of the key: who is held back today was never fitted to before."""
    held = codes(students) % ONE_IN == 0
    return {student for student, is_held in zip(students, held, strict=True) if is_held}


def contest(
    histories: Mapping[Key, History],
    questions: Questions,
    serving: Tracer | None = None,
    names: Sequence[str] | None = None,
) -> Contest:
    """Fits each candidate, and returns the best if it beats `serving` (by default, the priors).

    The winner is not fitted again with the held-back students, or the next contest would be unfair.
    """
    held = held_back(list(histories))
    taught = [history for key, history in histories.items() if key not in held]
    judges = [history for key, history in histories.items() if key in held and history]
    answers = [answer for history in judges for answer in history]
    weights = np.array([answer.weight for answer in answers])
    if not weights.sum() or not any(taught):
        return Contest(None, {}, len(judges), len(answers))
    if names is None:
        large = sum(map(len, taught)) >= ENOUGH_FOR_GRAPHS
        names = [DEFAULT, "gaskt", "gtrkt"] if large else [DEFAULT]
    tracers = {SERVING: serving or fit([], questions)}
    tracers |= {name: fit(taught, questions, name) for name in names}
    outcomes, found = np.array([answer.outcome for answer in answers]), {}
    for name, tracer in tracers.items():
        chances = np.concatenate(tracer.replay(judges, questions))
        found[name] = float(np.average(losses(outcomes, chances), weights=weights))
    best = min(found, key=found.__getitem__)
    return Contest(None if best == SERVING else tracers[best], found, len(judges), len(answers))

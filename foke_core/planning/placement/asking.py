"""Choosing the question whose answer is expected to tell most about a student."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice, zip_longest

import numpy as np

from foke_core.planning.placement.model import ABILITY, STATES, Model

LENGTH = 8
POOL = 600  # the most questions that a check chooses among
DIRECTIONS = 4  # of the ways in which states differ across the course, the main ones
ABILITY_WEIGHT = 0.5


def pool_of(by_concept: Sequence[Sequence[int]]) -> list[int]:
    """Questions from each concept in turn, each concept's in the order given."""
    in_turn = (q for q in chain.from_iterable(zip_longest(*by_concept)) if q is not None)
    return list(islice(dict.fromkeys(in_turn), POOL))


def next_questions(
    model: Model, students: Sequence[Mapping[int, float]], allowed: Sequence[Collection[int]]
) -> list[int | None]:
    """For each student's scores so far, the best of the unasked questions that they are allowed."""
    worth = information(model, model.belief(*model.tabulate(students))).tolist()
    return [
        max(
            (q for q in questions if q in model.row and q not in scores),
            key=lambda q: row[model.row[q]],  # noqa: B023
            default=None,
        )
        for row, scores, questions in zip(worth, students, allowed, strict=True)
    ]


def information(model: Model, belief: np.ndarray) -> np.ndarray:
    """By student and question, the entropy that an answer is expected to remove, in nats.

    One part is about how they would do across the course, which follows from their state. The
    other is about their ability, by Fisher information. Both take the belief as normal.
    """
    chance = model.chance
    expected = belief @ chance.T
    explained, doubt = np.zeros_like(expected), np.full((len(belief), 1), 1e-9)
    for direction in _directions(chance):
        centred = direction - (belief @ direction)[:, None]
        explained += ((belief * centred) @ chance.T) ** 2 / (expected * (1 - expected))
        doubt += (belief * centred**2).sum(axis=1, keepdims=True)
    fisher = belief @ ((model.slope * model.weights[:, 1:2]) ** 2 / (chance * (1 - chance))).T
    variance = (belief @ ABILITY**2 - (belief @ ABILITY) ** 2)[:, None]
    return (ABILITY_WEIGHT * np.log1p(fisher * variance) - np.log1p(-explained / doubt)) / 2


def chances_known(model: Model, scores: Mapping[int, float]) -> dict[int, float]:
    """The chance that one student knows each concept."""
    [belief] = model.belief(*model.tabulate([scores]))
    return dict(zip(model.bank.concepts, (model.known @ belief).tolist(), strict=True))


def _directions(chance: np.ndarray) -> np.ndarray:
    """Each state's place along the main axes of its chances, by subspace iteration."""
    centred = chance - chance.mean(axis=1, keepdims=True)
    axes = centred @ np.random.default_rng(0).standard_normal((STATES, DIRECTIONS), np.float32)
    for _ in range(4):
        axes = np.linalg.qr(centred @ (centred.T @ axes)).Q
    return axes.T @ centred

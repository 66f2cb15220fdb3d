"""Weighing several opinions of each question's concept by how well they foretell confirmed tags."""

from dataclasses import dataclass

import numpy as np

from foke_core.language.vectors import softmax

CONVINCING = 3.0  # the gain in log-likelihood that chance is unlikely to give


@dataclass(eq=False)
class Opinion:
    """Scores, questions by concepts. Those of a confirmed question were made without its tags."""

    scores: np.ndarray
    weight: float  # before any tag is confirmed
    leeway: float  # how far a course's own weight is likely to lie from that


def weigh(
    trusted: list[Opinion], on_trial: list[Opinion], confirmed: np.ndarray
) -> tuple[np.ndarray, list[Opinion]]:
    """Chances, questions by concepts, and the opinions that had a part in them.

    An opinion on trial counts only if it clearly helps.
    """
    weights, fit, hits = _fit(trusted, confirmed)
    for opinion in on_trial:
        new_weights, new_fit, new_hits = _fit([*trusted, opinion], confirmed)
        if new_fit >= fit + CONVINCING and new_hits >= hits:
            trusted, weights, fit, hits = [*trusted, opinion], new_weights, new_fit, new_hits
    weighted = list(zip(weights, trusted, strict=True))
    chances = softmax(np.asarray(sum(weight * opinion.scores for weight, opinion in weighted)))
    return chances, [opinion for weight, opinion in weighted if weight > 0]


def _fit(opinions: list[Opinion], confirmed: np.ndarray) -> tuple[np.ndarray, float, int]:
    """The likeliest weights, their log-posterior, and how many confirmed tags they get right."""
    from scipy.optimize import minimize

    usual, leeway = np.array([(opinion.weight, opinion.leeway) for opinion in opinions]).T
    rows = confirmed.any(axis=1)
    if not rows.any():
        return usual, 0, 0
    right = confirmed[rows]
    scores = np.stack([opinion.scores[rows] for opinion in opinions], axis=-1).astype(float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(scores @ weights)
        # The floor keeps a stray tag from deciding the weights.
        likelihood = (chances * right).sum(axis=1, keepdims=True) + 0.01 / right.shape[1]
        blame = chances * right / likelihood
        slope = np.tensordot(chances * blame.sum(axis=1, keepdims=True) - blame, scores)
        away = (weights - usual) / leeway
        return away @ away / 2 - np.log(likelihood).sum(), slope + away / leeway

    best = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(usual))
    chosen = (scores @ best.x).argmax(axis=1)
    return best.x, -best.fun, int(right[np.arange(len(right)), chosen].sum())

"""Each topic's estimate of the reward for a state and five weights, from all topics' experience.

It is Bayesian regression, quadratic in the weights. A topic's coefficients are the course's plus
its own, and the data decide how large the course's part is, so unlike topics share little.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foke_core.support.policy import inputs
from foke_core.support.weights import NAMES

SLOPES, BENDS = slice(0, 4 * len(NAMES)), slice(4 * len(NAMES), 5 * len(NAMES))
# Prior spreads: slopes, slopes by state, bends, then the terms that help cannot change.
SPREADS = np.repeat([0.15, 0.1, 0.2, 0.5], [len(NAMES), 3 * len(NAMES), len(NAMES), 7])
BEND = -0.3  # expected: too much of anything is as bad as too little
NOISE = 0.35  # of one reward
# How much of the prior variance is the course's, and how likely that is. One topic cannot tell.
SHARES = {0.05: 0.1, 0.3: 0.15, 0.6: 0.25, 0.8: 0.3, 0.95: 0.2}


@dataclass(frozen=True)
class Experience:
    states: np.ndarray  # decisions by 3
    actions: np.ndarray  # decisions by 5
    rewards: np.ndarray


@dataclass(frozen=True)
class Critic:
    slopes: np.ndarray  # inputs by weights
    bends: np.ndarray
    doubt: float  # the share of the slopes' prior variance that is left

    def value(self, states: np.ndarray, actions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each weight's part of the reward, and its derivative."""
        slope, off = inputs(states) @ self.slopes, actions - 0.5
        return slope * off + self.bends * off**2, slope + 2 * self.bends * off


def fit_critics(topics: Sequence[Experience]) -> list[Critic]:
    features = [_features(each) * SPREADS / NOISE for each in topics]
    gram = np.stack([x.T @ x for x in features])
    surprises = [each.rewards - 0.5 - BEND * ((each.actions - 0.5) ** 2).sum(1) for each in topics]
    pull = np.stack([x.T @ y / NOISE for x, y in zip(features, surprises, strict=True)])
    _, means, variances = max((_posterior(gram, pull, s) for s in SHARES), key=lambda x: x[0])
    return [
        Critic(mean[SLOPES].reshape(4, -1), mean[BENDS] + BEND, variance[SLOPES].mean())
        for mean, variance in zip(means * SPREADS, variances, strict=True)
    ]


def _features(experience: Experience) -> np.ndarray:
    given, off = inputs(experience.states), experience.actions - 0.5
    slopes = (given[:, :, None] * off[:, None]).reshape(len(off), SLOPES.stop)
    return np.hstack([slopes, off**2, given, given[:, 1:] ** 2])


def _posterior(
    gram: np.ndarray, pull: np.ndarray, share: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The share's log posterior, and each topic's means and variances, in prior spreads."""
    common = np.where(np.arange(len(SPREADS)) < BENDS.stop, share, 0.5)
    own = np.linalg.inv(gram + np.diag(1 / (1 - common)))
    passed = own / (1 - common)  # how a topic's mean follows the course's
    course = np.linalg.inv((gram @ passed).sum(0) + np.diag(1 / common))
    course_pull = np.vecmat(pull, passed).sum(0)
    evidence = np.vecdot(pull, np.matvec(own, pull)).sum() + course_pull @ course @ course_pull
    evidence += np.linalg.slogdet(passed)[1].sum() + np.linalg.slogdet(course / common)[1]
    means = np.matvec(own, pull) + passed @ (course @ course_pull)
    variances = np.diagonal(own + passed @ course @ passed.mT, axis1=1, axis2=2)
    return evidence / 2 + np.log(SHARES[share]), means, variances

"""Soft actor-critic, with a discount of 0: a decision's reward already is its later outcome."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from foke_core.support.critic import Critic, Experience, fit_critics
from foke_core.support.policy import MOST, NARROWEST, WIDEST, Policy, floors, inputs
from foke_core.support.weights import NAMES

BATCH = 256  # states
COOLEST, WARMEST = 0.001, 0.04  # the entropy's weight, with no doubt and with no experience
STEEPEST = 3  # a bound on each slope


def train(topics: Sequence[Experience]) -> list[Policy]:
    """A policy for each topic. One with no experience of its own starts from the others'."""
    chance = np.random.default_rng(0)
    # A few states from anywhere keep the actor sensible in those that nobody has been in yet.
    seen = np.vstack([chance.random((8, 3)), *(each.states for each in topics)])
    states, noise = chance.choice(seen, BATCH // 2), chance.normal(size=(BATCH // 2, len(NAMES)))
    states, noise = np.vstack([states, states]), np.vstack([noise, -noise])
    return [_actor(critic, states, noise) for critic in fit_critics(topics)]


def _actor(critic: Critic, states: np.ndarray, noise: np.ndarray) -> Policy:
    """Maximises value plus entropy, through reparameterised draws."""
    heat, low = COOLEST + (WARMEST - COOLEST) * critic.doubt**2, floors(states)

    def policy(values: np.ndarray) -> Policy:
        rows = values.reshape(-1, len(NAMES))
        return Policy(rows[:-1], rows[-1])

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        spread, actions = policy(values).spread, policy(values).act(states, noise)
        value, slope = critic.value(states, actions)
        squashed = (actions - low) / (MOST - low)
        stretch = (MOST - low) * squashed * (1 - squashed)
        by_logit = slope * stretch + heat * (1 - 2 * squashed)
        by_spread = (by_logit * noise + heat / spread).sum(0)
        gradient = np.vstack([inputs(states).T @ by_logit, by_spread])
        return -(value + heat * np.log(spread * stretch)).sum(), -gradient.ravel()

    first = Policy()
    bounds = [(-STEEPEST, STEEPEST)] * first.slopes.size + [(NARROWEST, WIDEST)] * len(NAMES)
    start = np.append(first.slopes, first.spread)
    return policy(minimize(loss, start, jac=True, bounds=bounds, tol=1e-6).x)

"""An agent's actor: a Gaussian over five logits, squashed into safe bounds. It needs no torch."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from foke_core.support.state import State
from foke_core.support.weights import NAMES, Weights

LEAST, MOST = 0.05, 0.95
FLOOR = (
    0.45  # of guidance for a student who knows nothing, and of encouragement for a frustrated one
)
NARROWEST, WIDEST = 0.25, 0.6  # the spread of a logit
LEAN = 0.7  # added to the logit of what a student asks for


def inputs(states: np.ndarray) -> np.ndarray:
    """A constant, then each part of the state from -1 to 1."""
    return np.concatenate([np.ones_like(states[..., :1]), 2 * states - 1], axis=-1)


def floors(states: np.ndarray) -> np.ndarray:
    """The least of each weight that exploration may give a student in each state."""
    low = np.full((*states.shape[:-1], len(NAMES)), LEAST)
    low[..., NAMES.index("guidance")] += (FLOOR - LEAST) * (1 - states[..., 0])
    low[..., NAMES.index("encouragement")] += (FLOOR - LEAST) * states[..., 2]
    return low


@dataclass(frozen=True)
class Policy:
    slopes: np.ndarray = field(default_factory=lambda: np.zeros((4, len(NAMES))))
    spread: np.ndarray = field(default_factory=lambda: np.full(len(NAMES), WIDEST))

    def act(self, states: np.ndarray, noise: np.ndarray | float = 0) -> np.ndarray:
        """Weights for each state, given standard normal noise. Without noise, the median."""
        low = floors(states)
        logits = inputs(states) @ self.slopes + self.spread * noise
        return low + (MOST - low) / (1 + np.exp(-logits))

    def leaning_to(self, preferred: Collection[str]) -> "Policy":
        slopes = self.slopes.copy()
        slopes[0] += [LEAN * (name in preferred) for name in NAMES]
        return Policy(slopes, self.spread)

    def usual(self, state: State, fixed: Mapping[str, float]) -> Weights:
        return Weights(*self.act(np.array(state)).tolist())._replace(**fixed)

    def draw(
        self, state: State, fixed: Mapping[str, float], chance: np.random.Generator
    ) -> tuple[Weights, float]:
        """Weights, and the probability density of those that are not fixed: 1 if all are."""
        noise, low = chance.standard_normal(len(NAMES)), floors(np.array(state))
        drawn = self.act(np.array(state), noise)
        stretch = self.spread * (drawn - low) * (MOST - drawn) / (MOST - low)
        density = np.exp(-(noise**2) / 2) / np.sqrt(2 * np.pi) / stretch
        free = [name not in fixed for name in NAMES]
        return Weights(*drawn.tolist())._replace(**fixed), float(density[free].prod())

    def to_json(self) -> dict[str, Any]:
        return {"slopes": self.slopes.tolist(), "spread": self.spread.tolist()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Policy":
        return cls(**{name: np.array(values) for name, values in stored.items()})

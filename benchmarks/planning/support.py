"""How many simulated learners a new topic's agent needs to beat the best fixed weights."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from foke_core.support.critic import Experience
from foke_core.support.policy import Policy
from foke_core.support.reward import ANSWERS, RATING, reward_for
from foke_core.support.state import State
from foke_core.support.training import train

OLD_TOPICS, CLASS = 5, 60  # and the learners that each has had
SITTINGS = 4  # for each learner on a topic
RATED = 0.5
CHECKS = (5, 10, 15, 20, 30, 40, 60, 80, 100, 130, 160, 200, 250, 320, 400, 500, 640, 800, 1000)
NOTHING = Experience(np.empty((0, 3)), np.empty((0, 5)), np.empty(0))


class Topic:
    """The help that suits a learner is a random curved function of their state, plus a taste of
    their own that no agent sees. `alike` is the share of that function's variance that the course's
    topics have in common.
    """

    def __init__(self, course: np.ndarray, alike: float, chance: np.random.Generator) -> None:
        self.shape = alike**0.5 * course + (1 - alike) ** 0.5 * chance.normal(size=course.shape)
        self.difficulty = chance.normal(0, 0.5)

    def learners(self, count: int, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """For each sitting, the state as measured, and the help that would suit."""
        trait = chance.normal(size=(count, 3)).repeat(SITTINGS, 0)
        true = expit(trait + 0.7 * chance.normal(size=trait.shape) - (0, 0, 0.7))
        x = 2 * true - 1
        curved = np.column_stack([np.ones(len(x)), np.tanh(2 * x), x[:, 0] * x[:, 2]])
        taste = chance.normal(0, 0.5, (count, 5)).repeat(SITTINGS, 0)
        measured = (true + chance.normal(0, 0.08, true.shape)).clip(0, 1)
        return measured, expit(0.7 * curved @ self.shape + taste)

    def chances(
        self, states: np.ndarray, suits: np.ndarray, actions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of a later right answer, and of calling the help helpful."""
        fit = np.exp(-((actions - suits) ** 2).sum(-1) / 0.5)
        return expit(2 * states[:, 0] - 2 - self.difficulty + 2 * fit), 0.15 + 0.8 * fit

    def expected(self, states: np.ndarray, suits: np.ndarray, actions: np.ndarray) -> float:
        right, helpful = self.chances(states, suits, actions)
        return float((right + RATED * RATING * (2 * helpful - 1)).mean())

    def serve(
        self, policy: Policy, count: int, past: Experience, chance: np.random.Generator
    ) -> Experience:
        states, suits = self.learners(count, chance)
        actions = policy.act(states, chance.normal(size=suits.shape))
        rewards = [
            reward_for(
                (chance.random(ANSWERS) < right).tolist(),
                bool(chance.random() < helpful) if chance.random() < RATED else None,
                State(*state),
            )
            for state, right, helpful in zip(
                states, *self.chances(states, suits, actions), strict=True
            )
        ]
        return Experience(
            np.vstack([past.states, states]),
            np.vstack([past.actions, actions]),
            np.append(past.rewards, np.array(rewards)),
        )


def learners_needed(seed: int, alike: float) -> list[list[int]]:
    """Without sharing, then with it: for the frozen agent, and for the agent as it explores."""
    chance = np.random.default_rng([seed, 5])
    course = chance.normal(size=(5, 5))
    old: list[Experience] = []
    for _ in range(OLD_TOPICS):
        topic, past = Topic(course, alike, chance), NOTHING
        for _ in range(2):
            past = topic.serve(train([*old, past])[-1], CLASS // 2, past, chance)
        old.append(past)

    topic = Topic(course, alike, chance)
    fresh = topic.learners(500, chance)
    noise = chance.normal(size=fresh[1].shape)
    # The baseline is told the simulator, and fitted to the very learners that it is scored on.
    best_fixed = -minimize(lambda a: -topic.expected(*fresh, a), fresh[1].mean(0)).fun

    def needed(shared: list[Experience]) -> list[int]:
        chance, past = np.random.default_rng([seed, 6]), NOTHING
        policy, beats = train([*shared, past])[-1], []
        for count in CHECKS:
            past = topic.serve(policy, count - len(past.rewards) // SITTINGS, past, chance)
            policy = train([*shared, past])[-1]
            served = (policy.act(fresh[0], spread * noise) for spread in (0, 1))
            beats.append([topic.expected(*fresh, actions) > best_fixed for actions in served])
            if np.any(beats, axis=0).all():
                break
        return [CHECKS[each.argmax() if each.any() else -1] for each in np.transpose(beats)]

    return [needed([]), needed(old)]


def sharing(seeds: range) -> dict[str, object]:
    """Pairs of figures are without sharing, then with it."""
    figures: dict[str, object] = {}
    for name, alike in (("sharing", 0.8), ("sharing_half_alike", 0.5), ("sharing_unlike", 0)):
        frozen, exploring = np.transpose([learners_needed(seed, alike) for seed in seeds])
        figures |= {
            f"{name}_ratio": round(frozen[0].mean() / frozen[1].mean(), 2),
            f"{name}_learners": frozen.mean(1).round(1).tolist(),
            f"{name}_median_learners": np.median(frozen, axis=1).tolist(),
            f"{name}_learners_while_exploring": exploring.mean(1).round(1).tolist(),
            f"{name}_at_limit": (frozen == CHECKS[-1]).sum(1).tolist(),
        }
    return figures

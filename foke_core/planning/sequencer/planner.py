"""The Bayesian planner: it learns what each document leans on, and follows each learner."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from foke_core.planning.sequencer.belief import SLIP, Belief, Structure
from foke_core.planning.sequencer.priors import Priors
from foke_core.planning.sequencer.structure import first_guess, improve, with_best_rates
from foke_core.planning.sequencer.values import Corpus, Log

# A manner is a boldness, for documents that are worth more, and a way with prior knowledge: go
# straight for the likeliest gain, also probe where the learner stands, or never skip a key.
DIRECT, PROBING, STEPWISE = range(3)
MANNERS = np.array(list(product((-1, 0, 1, 2), (DIRECT, PROBING, STEPWISE))), np.float32)
BOLD = MANNERS[MANNERS[:, 0] > 0]
HORIZON = 12  # readings that it looks ahead, at most
IMAGINED = 4000  # learners times documents, for each manner
MARGIN = 0.05
CURIOSITY, WHIM = 0.7, 0.15


@dataclass
class PlannedWalk:
    belief: Belief
    manners: np.ndarray  # one, or one for each learner
    whim: np.ndarray | None = None  # an exploring learner's liking for each document

    def scores(self) -> np.ndarray:
        return self.weigh(*self.belief.outlook())

    def confidence(self) -> np.ndarray:
        return self.belief.outlook()[1]

    def weigh(self, easy: np.ndarray, learns: np.ndarray) -> np.ndarray:
        s, read, rewards = self.belief.structure, self.belief.read, self.belief.rewards()
        boldness, way = self.manners[..., :1], self.manners[..., 1:]
        # A slip is no reason to choose a document, however much it is worth.
        chance = np.maximum(learns - SLIP * (1 - easy), 1e-3 * learns)
        if self.whim is not None:
            novelty = 1 / np.sqrt(1 + s.learned_by)
            doubt = 1 - np.maximum(s.key.max(1), 1 - s.key.sum(1))
            chance += CURIOSITY * (doubt + novelty) * np.sqrt(np.abs(chance * (1 - easy - chance)))
            rewards = (rewards + s.worth.mean() * novelty) * self.whim
        in_turn = 1 - ((1 - read) @ s.key.T) * (1 - read @ s.alternative.T)
        unread = (1 - read) * (1 - read @ (s.cover + s.overlap).T).clip(0)
        chance = np.where(
            way == STEPWISE,
            (chance + 0.6 * easy * unread) * (in_turn + SLIP),
            chance + 0.5 * (way == PROBING) * easy * (1 - easy),
        )
        return chance * rewards * (s.worth / s.worth.mean()).clip(0.7, 1.4) ** boldness

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> None:
        self.belief.observe(documents, verdicts)


class Planner:
    def __init__(self, corpus: Corpus) -> None:
        self.priors = Priors(corpus)
        self.structure, self.manner = first_guess(self.priors), MANNERS[0]

    def start(self, learners: int, explore: np.random.Generator | None = None) -> PlannedWalk:
        belief = Belief(self.structure, learners)
        if explore is None:
            return PlannedWalk(belief, self.manner)
        whim = explore.lognormal(0, WHIM, belief.read.shape)
        return PlannedWalk(belief, explore.choice(BOLD, learners), whim)

    def learn(self, log: Log, *, thorough: bool = True) -> None:
        self.structure = improve(self.priors, self.structure, log)
        if thorough:
            for _ in range(3):
                rated = with_best_rates(self.priors, self.structure, log)
                self.structure = improve(self.priors, rated, log)
            self.manner = best_manner(self.structure, min(HORIZON, log.documents.shape[1]))


def best_manner(structure: Structure, steps: int) -> np.ndarray:
    """Boldness and skipping rest on the model's least certain parts, so they need a margin."""
    risks = (MANNERS[:, 0] > 0).astype(int) + (MANNERS[:, 1] != STEPWISE)
    return MANNERS[(imagined_gains(structure, steps) * (1 - MARGIN) ** risks).argmax()]


def imagined_gains(structure: Structure, steps: int) -> np.ndarray:
    """Under each manner, for learners drawn from the model. All meet the same luck."""
    count = max(20, IMAGINED // len(structure.key))
    luck, rows = np.random.default_rng(0).random((steps, count)), np.arange(count)
    gains = np.zeros(len(MANNERS))
    for number, manner in enumerate(MANNERS):
        walk = PlannedWalk(Belief(structure, count), manner)
        for draw in luck:
            outlook = walk.belief.outlook()
            chosen = walk.weigh(*outlook).argmax(-1)
            easy, learns = (chances[rows, chosen] for chances in outlook)
            gains[number] += (learns * walk.belief.rewards()[rows, chosen]).mean()
            walk.observe(chosen, (draw > easy).astype(int) + (draw > easy + learns))
    return gains

"""The pre-trained graph policy, and its fine-tuning on one course.

Fine-tuning trains the scoring layer, and a course's own table of how getting through one document
moves the score of another. The convolutions stay as they were pre-trained, so each state goes
through them once.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from foke_core.language.vectors import softmax
from foke_core.planning.sequencer.network import UNREAD, Graph, Network
from foke_core.planning.sequencer.values import EASY, LEARNED, Corpus, Log

WEIGHTS = Path(__file__).with_name("pretrained.safetensors")
LATEST = 500_000  # steps times documents that fine-tuning keeps
EDGES_AT_ONCE = 50_000
STEPS, RATE, DECAY = 30, 0.1, 0.15
SETTLED = 0.5  # the temperature when it is not exploring


@cache
def pretrained() -> Network:
    network = Network()
    network.load_state_dict(load_file(WEIGHTS))
    return network.requires_grad_(False)


class GraphWalk:
    def __init__(
        self, policy: "GraphPolicy", learners: int, chance: np.random.Generator, heat: float
    ) -> None:
        self.policy, self.chance, self.heat = policy, chance, heat
        self.last = np.full((learners, len(policy.graph.documents)), UNREAD)

    def logits(self) -> np.ndarray:
        with torch.no_grad():
            return self.policy.logits(*self.policy.features(self.last)).numpy()

    def scores(self) -> np.ndarray:
        """The highest is a draw from the policy."""
        return self.logits() + self.heat * self.chance.gumbel(size=self.last.shape)

    def confidence(self) -> np.ndarray:
        return softmax(self.logits())

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> None:
        note(self.last, documents, verdicts)


class GraphPolicy:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.graph, self.network = corpus, Graph.of(corpus), pretrained()
        self.tuned = {
            "score": self.network.score.weight[0].detach().clone(),
            "table": torch.zeros(len(corpus) + 1, len(corpus)),
        }

    def start(self, learners: int, explore: np.random.Generator | None = None) -> GraphWalk:
        return GraphWalk(
            self, learners, explore or np.random.default_rng(0), 1 if explore else SETTLED
        )

    def scores_for(self, last: Mapping[int, int]) -> np.ndarray:
        """For one learner, from their last verdict on each document."""
        walk = self.start(1)
        walk.last[0, list(last)] = list(last.values())
        return walk.logits()[0]

    def to_arrays(self) -> dict[str, np.ndarray]:
        tuned = {name: values.detach().numpy() for name, values in self.tuned.items()}
        return tuned | {"mentions": self.corpus.mentions, "vectors": self.corpus.vectors}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "GraphPolicy":
        policy = cls(Corpus(arrays["mentions"], arrays["vectors"]))
        policy.tuned = {name: torch.tensor(arrays[name]) for name in policy.tuned}
        return policy

    def features(self, last: np.ndarray) -> tuple[Tensor, Tensor]:
        """For the scoring layer, and for the table."""
        distinct, places = np.unique(last, axis=0, return_inverse=True)
        chunks = torch.tensor(distinct).split(EDGES_AT_ONCE // (self.graph.edges.shape[1] + 1) + 1)
        with torch.no_grad():
            found = torch.cat([self.network(self.graph, chunk) for chunk in chunks])
        signs = np.column_stack([last <= LEARNED, np.ones(len(last))])
        return found[places], torch.tensor(signs, dtype=torch.float32)

    def logits(self, found: Tensor, signs: Tensor) -> Tensor:
        return found @ self.tuned["score"] + signs @ self.tuned["table"]

    def learn(self, log: Log, *, thorough: bool = True) -> None:
        """Policy gradient with no discount, on the whole log.

        A reading that was too hard raises the log-probability of all others. Lowering its own
        has no bottom, and would run away on repeated passes. One that was too easy moves nothing:
        it is how a learner's place is found.
        """
        taken = (log.documents >= 0) & (log.verdicts != EASY)
        keep = slice(-(LATEST // len(self.graph.documents)), None)
        last = np.stack(list(states(log, len(self.graph.documents))), axis=1)[taken][keep]
        inputs, chosen = self.features(last), torch.tensor(log.documents[taken][keep])
        rewards = torch.tensor((log.rewards * (log.verdicts == LEARNED))[taken][keep])
        rewards /= rewards.sum().clamp(min=1) / (rewards > 0).sum().clamp(min=1)
        origin = self.network.score.weight[0].detach()
        score, table = (each.requires_grad_() for each in self.tuned.values())
        optimiser = torch.optim.Adam(
            [{"params": [score], "lr": RATE / 5}, {"params": [table]}], RATE
        )
        for _ in range(STEPS * (3 if thorough else 1)):
            chance = self.logits(*inputs).softmax(-1)[torch.arange(len(chosen)), chosen]
            gain = torch.where(
                rewards > 0, rewards * (chance + 1e-6).log(), (1 + 1e-6 - chance).log()
            )
            drift = (score - origin).square().sum() + table.square().sum()
            optimiser.zero_grad()
            (DECAY * drift - gain.sum()).backward()
            optimiser.step()


def note(last: np.ndarray, documents: np.ndarray, verdicts: np.ndarray) -> None:
    who = np.flatnonzero(documents >= 0)
    last[who, documents[who]] = verdicts[who]


def states(log: Log, size: int) -> Iterator[np.ndarray]:
    """Each document's last verdict, before each step."""
    last = np.full((len(log), size), UNREAD, np.int8)
    for step in log.steps():
        yield last.astype(int)
        note(last, *step)

"""Training and serving a graph network."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import torch
from scipy.special import expit
from torch.nn.functional import binary_cross_entropy_with_logits

from foke_core.tracing.base import Tracer
from foke_core.tracing.graph.batches import Batches
from foke_core.tracing.graph.network import Network
from foke_core.tracing.graph.nodes import Graph
from foke_core.tracing.irt import Irt, Rehearsal
from foke_core.tracing.log import Log
from foke_core.tracing.measures import losses

EPOCHS = 3
FEWEST_STEPS, MOST_STEPS = 60, 1000
CHECKS = 6
RATE, DECAY = 0.006, 0.1
SPANS, SPANS_TO_PREDICT = 24, 128  # in a batch


@dataclass
class GraphTracer(Tracer):
    network_class: ClassVar[type[Network]]
    irt: Irt
    graph: Graph
    weights: dict[str, np.ndarray]
    propagate: bool
    forget: bool

    @classmethod
    def fit(cls, log: Log, without: Collection[str] = ()) -> Self:
        """`without` may name "graph" and "forgetting", to measure what they add."""
        rehearsal = Rehearsal(log)
        text = rehearsal.difficulty.content.of(log)
        graph = Graph.of(log, text)
        parts = "graph" not in without, "forgetting" not in without
        with torch.random.fork_rng():
            torch.manual_seed(0)
            network = cls.network_class(graph, *parts)
            if len(rehearsal.folds) > 1:
                batches = Batches(log, rehearsal.ease, rehearsal.beliefs, graph.place(log, text))
                _train(network, batches, rehearsal.fold == 0)
        weights = {name: weight.numpy() for name, weight in network.state_dict().items()}
        return cls(rehearsal.irt, graph, weights, *parts)

    def log_odds(self, log: Log) -> np.ndarray:
        batches = self._batches(log)
        return _predict(self._network, batches, np.arange(len(batches.spans)))[0]

    def heed(self, log: Log) -> np.ndarray:
        """What the network attends to comes first."""
        batches, heeded = self._batches(log), super().heed(log)
        attention = _predict(self._network, batches, np.array([len(batches.spans) - 1]))[1][-1]
        recalled = batches.recalled[-1]
        np.add.at(heeded, recalled[recalled >= 0], attention[recalled >= 0])
        return heeded

    def _batches(self, log: Log) -> Batches:
        placed = self.graph.place(log, self.irt.difficulty.content.of(log))
        return Batches(log, *self.irt.meet(log), placed)

    @cached_property
    def _network(self) -> Network:
        network = self.network_class(self.graph, self.propagate, self.forget)
        network.load_state_dict({name: torch.tensor(one) for name, one in self.weights.items()})
        return network


def _predict(
    network: Network, batches: Batches, spans: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    with torch.no_grad():
        found = [network.eval()(batch) for batch in batches.of(spans, SPANS_TO_PREDICT)]
    log_odds, attention = (torch.cat(part).double().numpy() for part in zip(*found, strict=True))
    return log_odds, attention


def _train(network: Network, batches: Batches, held: np.ndarray) -> None:
    """Keeps the weights that do best on the held rows, which may be the untrained ones."""
    log, chance = batches.log, np.random.default_rng(0)
    is_held = held[[span[0] for span in batches.spans]]
    taught, judged = np.flatnonzero(~is_held), np.flatnonzero(is_held)
    steps = int(np.clip(EPOCHS * len(taught) / SPANS, FEWEST_STEPS, MOST_STEPS))
    order = np.concatenate(
        [chance.permutation(taught) for _ in range(steps * SPANS // len(taught) + 1)]
    )
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, steps)
    outcome, weight = torch.tensor(log.outcome).float(), torch.tensor(log.weight).float()

    def checked() -> tuple[float, dict[str, torch.Tensor]]:
        chances = expit(_predict(network, batches, judged)[0])
        return losses(log.outcome[held], chances) @ log.weight[held], deepcopy(network.state_dict())

    best = checked()
    for stage in np.array_split(order[: steps * SPANS].reshape(steps, SPANS), CHECKS):
        network.train()
        for batch in batches.of(stage.ravel(), SPANS):
            rows = torch.from_numpy(batch.rows)
            loss = binary_cross_entropy_with_logits(network(batch)[0], outcome[rows], weight[rows])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        best = min(best, checked(), key=lambda found: found[0])
    network.load_state_dict(best[1])

"""KCQRL's contrastive training, as a light layer on the frozen encoder.

Questions and steps are drawn towards their concepts and away from the others, except from those
in the same cluster of names, which are probably the same concept in other words.
"""

from dataclasses import dataclass

import numpy as np

from foke_core.language.vectors import unit

TEMPERATURE = 0.1
RANK = 64
STEPS = 60
BATCH = 256


@dataclass
class Pairs:
    """Encoder vectors of questions and steps, and which concepts belong to each."""

    anchors: np.ndarray
    concepts: np.ndarray
    belongs: np.ndarray  # anchors by concepts, boolean
    clusters: np.ndarray  # a label for each concept

    def only(self, anchors: np.ndarray) -> "Pairs":
        return Pairs(self.anchors[anchors], self.concepts, self.belongs[anchors], self.clusters)

    def false_negatives(self) -> np.ndarray:
        same = (self.clusters[:, None] == self.clusters).astype(np.float32)
        return (self.belongs @ same > 0) & ~self.belongs


@dataclass
class Projection:
    down: np.ndarray
    up: np.ndarray

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors + vectors @ self.down @ self.up)


def train(pairs: Pairs) -> Projection:
    """Starts as the identity, so that what training does not reach keeps the encoder's meaning."""
    import torch
    from torch.nn.functional import normalize

    pairs = pairs.only(np.flatnonzero(pairs.belongs.any(axis=1)))
    anchors, concepts = torch.tensor(pairs.anchors), torch.tensor(pairs.concepts)
    belongs, dropped = torch.tensor(pairs.belongs), torch.tensor(pairs.false_negatives())
    chance, width = torch.Generator().manual_seed(0), anchors.shape[1]
    down = (torch.randn(width, RANK, generator=chance) / width**0.5).requires_grad_()
    up = torch.zeros(RANK, width, requires_grad=True)
    optimiser = torch.optim.AdamW([down, up], lr=0.01, weight_decay=0.5)
    for _ in range(STEPS if len(anchors) else 0):
        rows = torch.randperm(len(anchors), generator=chance)[:BATCH]
        left, right = (normalize(x + x @ down @ up) for x in (anchors[rows], concepts))
        scores = (left @ right.T / TEMPERATURE).masked_fill(dropped[rows], -1e4)
        own = belongs[rows]
        loss = -((scores.log_softmax(dim=1) * own).sum(dim=1) / own.sum(dim=1)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return Projection(down.detach().numpy(), up.detach().numpy())

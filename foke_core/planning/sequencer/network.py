"""The graph transformer of Vassoyan et al. (2024), over documents and their keywords."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import TransformerConv

from foke_core.planning.sequencer.values import Corpus

WIDTH, HEADS = 16, 2
UNREAD = 3  # beside the three verdicts


@dataclass(frozen=True)
class Graph:
    """Features say how keyword vectors lie to each other, so any encoder's vectors will do."""

    documents: Tensor
    keywords: Tensor
    edges: Tensor  # from documents to keywords

    @classmethod
    def of(cls, corpus: Corpus) -> "Graph":
        mentions, size = corpus.mentions, len(corpus)
        counts = np.maximum(mentions.sum(1), 1)
        closeness = corpus.document_vectors @ corpus.keyword_vectors.T
        nearest = np.sort(corpus.likeness, axis=1)[:, -2]
        documents = [
            np.log(counts),
            mentions @ corpus.rarity / counts,
            mentions @ (mentions.sum(0) == 1) / counts,
            corpus.likeness.mean(1),
            nearest,
        ]
        uses = np.maximum(mentions.sum(0), 1)
        keywords = [np.log(uses / size), uses == 1, (closeness * mentions).sum(0) / uses]
        # A keyword of one document carries nothing between documents, and they are the most.
        shared = mentions.sum(0) > 1
        edges = torch.tensor(np.argwhere(mentions[:, shared]).T)
        return cls(_standard(documents), _standard(keywords)[shared], edges)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.documents, self.keywords = nn.Linear(5, WIDTH), nn.Linear(3, WIDTH)
        self.verdicts = nn.Embedding(UNREAD + 1, 2 * WIDTH)
        self.layers = nn.ModuleList(TransformerConv(WIDTH, WIDTH // HEADS, HEADS) for _ in range(4))
        self.mix = nn.Sequential(nn.Linear(3 * WIDTH, 2 * WIDTH), nn.ELU())
        self.score = nn.Linear(2 * WIDTH, 1)

    def forward(self, graph: Graph, verdicts: Tensor) -> Tensor:
        """What `score` rates, by learner and document, from each document's last verdict."""
        learners, size = verdicts.shape
        keywords, documents = self._round(
            0, self.keywords(graph.keywords), self.documents(graph.documents), graph.edges
        )
        scale, shift = self.verdicts(verdicts).chunk(2, dim=-1)
        felt = documents * scale + shift
        # One copy of the graph for each learner.
        strides = torch.tensor([size, len(keywords)])[:, None, None]
        edges = (graph.edges[:, None] + strides * torch.arange(learners)[:, None]).flatten(1)
        _, informed = self._round(2, keywords.repeat(learners, 1), felt.flatten(0, 1), edges)
        overall = felt.mean(1, keepdim=True).expand_as(felt)
        return self.mix(torch.cat([informed.view_as(felt), felt, overall], dim=-1))

    def _round(
        self, layer: int, keywords: Tensor, documents: Tensor, edges: Tensor
    ) -> tuple[Tensor, Tensor]:
        keywords = nn.functional.elu(self.layers[layer]((documents, keywords), edges))
        documents = nn.functional.elu(self.layers[layer + 1]((keywords, documents), edges.flip(0)))
        return keywords, documents


def _standard(columns: list[np.ndarray]) -> Tensor:
    values = np.column_stack(columns)
    return torch.tensor((values - values.mean(0)) / (values.std(0) + 0.01), dtype=torch.float32)

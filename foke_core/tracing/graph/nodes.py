"""The question-concept graph, and the R-GCN that embeds its nodes."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch_geometric.nn import RGCNConv

from foke_core.tracing.log import Log, find

WIDTH = 32
TEXT_WIDTH = 48  # leading directions of `Content`
MOST_QUESTIONS, FEWEST_ANSWERS = 2000, 5
TESTS, TESTED_BY = 0, 1  # relations: question to concept, and back


class Placed(NamedTuple):
    """Questions by their places in a `Graph`. Place -1, a node of zeros, is for the unknown."""

    questions: np.ndarray
    text: np.ndarray
    tags: sparse.csr_array

    def at(self, rows: np.ndarray) -> "Placed":
        return Placed(self.questions[rows], self.text[rows], self.tags[rows])


@dataclass
class Graph:
    """The concepts, and the questions that have answers enough for a vector of their own."""

    questions: np.ndarray  # sorted codes
    concepts: np.ndarray
    text: np.ndarray
    edges: np.ndarray  # a row of questions and a row of concepts

    @classmethod
    def of(cls, log: Log, text: np.ndarray) -> Self:
        answers = np.bincount(log.question, minlength=len(log.questions))
        kept = np.argsort(-answers, kind="stable")[:MOST_QUESTIONS]
        kept = kept[answers[kept] >= FEWEST_ANSWERS]
        kept = kept[np.argsort(log.question_codes[kept])]
        graph = cls(log.question_codes[kept], np.sort(log.concept_codes), text, np.zeros(0))
        placed = graph.place(log, text).at(kept)
        graph.text, graph.edges = placed.text, np.array(placed.tags.tocoo().coords, int)
        return graph

    def place(self, log: Log, text: np.ndarray) -> Placed:
        count, tags = len(self.concepts) + 1, log.tags
        columns = find(self.concepts, log.concept_codes)[tags.indices] % count
        leading = np.zeros((len(text), TEXT_WIDTH), np.float32)
        leading[:, : text.shape[1]] = text[:, :TEXT_WIDTH]
        return Placed(
            find(self.questions, log.question_codes),
            leading,
            sparse.csr_array((tags.data, columns, tags.indptr), shape=(len(text), count)),
        )


class Embedding(nn.Module):
    """Two rounds of propagation, so a question hears from those that share its concepts.

    The questions asked about only listen, so none changes another's vector, and new ones get one.
    """

    def __init__(self, graph: Graph, propagate: bool) -> None:
        super().__init__()
        self.graph = graph
        self.questions = _table(len(graph.questions), 0.02)
        self.concepts = _table(len(graph.concepts), 0.3)
        self.text = nn.Linear(TEXT_WIDTH, WIDTH, bias=False)
        self.rounds = nn.ModuleList(RGCNConv(WIDTH, WIDTH, 2) for _ in range(2 * propagate))

    def forward(self, asked: Placed) -> Tensor:
        """For each question, its vector and then the mean of its concepts'."""
        graph, concepts = self.graph, self.concepts.num_embeddings
        places = np.append(np.arange(len(graph.questions)), asked.questions)
        own = self.questions(torch.from_numpy(places % self.questions.num_embeddings))
        own = own + self.text(torch.from_numpy(np.concatenate([graph.text, asked.text])))
        nodes = torch.cat([self.concepts(torch.arange(concepts)), own])

        tags, first_asked = asked.tags.tocoo(), concepts + len(graph.questions)
        question, concept = graph.edges[0] + concepts, graph.edges[1]
        sources = np.concatenate([question, concept, tags.col])
        targets = np.concatenate([concept, question, tags.row + first_asked])
        edges = torch.from_numpy(np.stack([sources, targets]))
        relations = torch.where(edges[0] < concepts, TESTED_BY, TESTS)
        for layer in self.rounds:
            nodes = nodes + 0.5 * torch.tanh(layer(nodes, edges, relations))
        shares = torch.from_numpy(asked.tags.toarray()).float()
        return torch.cat([nodes[first_asked:], shares @ nodes[:concepts]], dim=1)


def _table(count: int, spread: float) -> nn.Embedding:
    table = nn.Embedding(count + 1, WIDTH, padding_idx=count)
    nn.init.normal_(table.weight[:count], std=spread)
    return table

"""One space for learners and concepts, from a graph network over both (FOKE's equations 13-16).

A learner starts from their profile, fused by attention (5-7), and a concept from a learned vector.
Each step of training shows only the start of each history, and asks about the rest.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from foke_core.profiles import views
from foke_core.profiles.values import SHRINK, Cohort, Relation

WIDTH, LAYERS = 16, 2
STEPS, STEPS_A_CUT = 120, 2
RATE, DECAY = 0.01, 0.5
TEMPERATURE = 0.5
# Beside the weight of 1 for the results on each concept.
TOPIC_WEIGHT, CONTRAST_WEIGHT, TRIPLE_WEIGHT = 0.01, 0.01, 0.01


@dataclass(frozen=True)
class Embedding:
    learners: np.ndarray  # scaled, so that near learners are expected to answer alike
    attention: np.ndarray  # each learner's weights on attributes, behaviour and trajectory
    prerequisites: np.ndarray  # how well each (head, tail) of concepts fits that relation


class _Graph(NamedTuple):
    profiles: list[Tensor]
    tries: Tensor  # the edges between learners and concepts
    surprise: Tensor  # and how much better than the class each went
    links: Tensor  # between concepts, for each relation and direction


class _Rest(NamedTuple):
    """The answers that a graph leaves out."""

    tries: Tensor
    right: Tensor
    usual: Tensor  # the class's log-odds on those questions


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.learner = nn.Linear(3 * WIDTH, WIDTH)
        self.concept = nn.Linear((2 + 2 * len(Relation)) * WIDTH, WIDTH)

    def forward(self, graph: _Graph, learners: Tensor, concepts: Tensor) -> tuple[Tensor, Tensor]:
        met = graph.tries.clamp(max=1)
        reach, crowd = met.sum(1, keepdim=True) + 1, met.sum(0).unsqueeze(1) + 1
        to_learner = [learners, met @ concepts / reach, graph.surprise @ concepts / reach.sqrt()]
        to_concept = [concepts, graph.surprise.T @ learners / crowd, *(graph.links @ concepts)]
        return (
            learners + self.learner(torch.cat(to_learner, 1)).tanh(),
            concepts + self.concept(torch.cat(to_concept, 1)).tanh(),
        )


class Network(nn.Module):
    def __init__(self, cohort: Cohort) -> None:
        super().__init__()
        profiles = _profiles(cohort)
        self.scales = [(view.mean(0), view.std(0) + 0.02) for view in profiles]
        self.scales[0] = (0, 1)  # a rare attribute is not made large
        self.views = nn.ModuleList(nn.Linear(view.shape[1], WIDTH) for view in profiles)
        self.attention = nn.Parameter(torch.zeros(len(profiles), WIDTH))
        self.concepts = nn.Parameter(0.1 * torch.randn(cohort.shape[1], WIDTH))
        self.relations = nn.Parameter(0.1 * torch.randn(len(Relation), WIDTH))
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.topic = nn.Linear(WIDTH, max(cohort.topics) + 1)

    def graph(self, cohort: Cohort, links: Tensor) -> _Graph:
        scaled = zip(_profiles(cohort), self.scales, strict=True)
        return _Graph(
            [_tensor((view - mean) / spread) for view, (mean, spread) in scaled],
            _tensor(cohort.tries),
            _tensor(4 * cohort.by_concept(cohort.surprise) / (cohort.tries + SHRINK)),
            links,
        )

    def forward(self, graph: _Graph) -> tuple[Tensor, Tensor, Tensor]:
        parts = torch.stack(
            [f(view) for f, view in zip(self.views, graph.profiles, strict=True)], 1
        )
        attention = (parts * self.attention).sum(2).softmax(1)
        learners, concepts = (attention.unsqueeze(2) * parts).sum(1), self.concepts
        for layer in self.layers:
            learners, concepts = layer(graph, learners, concepts)
        return learners, concepts, attention

    def fit_of(self, heads: Tensor, relations: Tensor, concepts: Tensor) -> Tensor:
        """A tail should lie where the relation carries its head (equation 1)."""
        moved = concepts[heads] + self.relations[relations]
        return -(torch.cdist(moved, concepts) ** 2)

    def loss(self, graph: _Graph, rest: _Rest, topics: Tensor, triples: Tensor) -> Tensor:
        learners, concepts, _ = self(graph)
        odds = rest.usual + learners @ concepts.T / WIDTH
        results = (rest.tries * functional.softplus(odds) - rest.right * odds).sum()
        loss = results / rest.tries.sum().clamp(min=1)
        loss += TOPIC_WEIGHT * functional.cross_entropy(self.topic(concepts), topics)
        # A learner is drawn to the concepts on which they did well, and from all others.
        near = functional.normalize(learners) @ functional.normalize(concepts).T / TEMPERATURE
        edges = graph.surprise.clamp(min=0)
        loss -= CONTRAST_WEIGHT * (edges * near.log_softmax(1)).sum() / edges.sum().clamp(min=1)
        if len(triples):
            heads, relations, tails = triples.T
            fits = self.fit_of(heads, relations, concepts)
            fits = fits.scatter(1, heads.unsqueeze(1), -1e4)
            loss += TRIPLE_WEIGHT * functional.cross_entropy(fits, tails)
        return loss

    @torch.no_grad()
    def embed(self, cohort: Cohort) -> Embedding:
        """The cohort may have more answers and triples than the one that trained the network."""
        learners, concepts, attention = self(self.graph(cohort, _links(cohort)))
        _, sizes, axes = torch.linalg.svd(concepts, full_matrices=False)
        heads = torch.arange(len(concepts))
        fits = self.fit_of(heads, torch.full_like(heads, Relation.PREREQUISITE), concepts)
        return Embedding((learners @ axes.T * sizes).numpy(), attention.numpy(), fits.numpy())


def train(cohort: Cohort, seed: int = 0) -> Network:
    chance = np.random.default_rng(seed)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        network = Network(cohort)
    links = _links(cohort)
    topics, triples = torch.tensor(cohort.topics), torch.tensor(cohort.triples, dtype=torch.long)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY)
    for step in range(STEPS):
        if step % STEPS_A_CUT == 0:
            cuts = chance.uniform(0.2, 0.9, cohort.shape[0]) * cohort.counts
            shown = cohort.place < cuts[cohort.learner]
            graph, rest = network.graph(cohort.keeping(shown), links), _rest(cohort, ~shown)
        optimiser.param_groups[0]["lr"] = RATE * (1 - step / STEPS)
        optimiser.zero_grad()
        network.loss(graph, rest, topics, triples).backward()
        optimiser.step()
    return network


def _profiles(cohort: Cohort) -> list[np.ndarray]:
    return [views.attributes(cohort), views.behaviour(cohort), views.trajectory(cohort)]


def _rest(cohort: Cohort, hidden: np.ndarray) -> _Rest:
    tries, right = cohort.by_concept(hidden), cohort.by_concept(hidden * cohort.score)
    usual = (cohort.by_concept(hidden * cohort.rates[cohort.question]) + 5e-4) / (tries + 1e-3)
    return _Rest(_tensor(tries), _tensor(right), _tensor(np.log(usual / (1 - usual))))


def _links(cohort: Cohort) -> Tensor:
    size = cohort.shape[1]
    links = np.zeros((2, len(Relation), size, size))
    for head, relation, tail in cohort.triples:
        links[0, relation, head, tail] = links[1, relation, tail, head] = 1
    return _tensor(links / links.sum(3, keepdims=True).clip(1)).flatten(0, 1)


def _tensor(values: np.ndarray) -> Tensor:
    return torch.tensor(values, dtype=torch.float32)

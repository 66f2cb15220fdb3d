"""GTRKT: the joined question and concept embeddings go into a Transformer that forgets."""

import torch
from torch import Tensor, nn

from foke_core.tracing.graph.batches import Past, fading
from foke_core.tracing.graph.network import HEADS, Forgetting, Network
from foke_core.tracing.graph.nodes import WIDTH, Graph
from foke_core.tracing.graph.tracer import GraphTracer


class Transformer(Network):
    """One causal encoder block. Distance stands in for an encoding of position."""

    def __init__(self, graph: Graph, propagate: bool, forget: bool) -> None:
        super().__init__(graph, propagate, forget)
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.fade = Forgetting(forget)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.feed = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def states(self, answers: Tensor, spans: Past) -> Tensor:
        query, key, value = (
            self.project(answers).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        )
        bias = self.fade(fading(spans.clock[:, :, None], spans.clock[:, None])).permute(0, 3, 1, 2)
        later = torch.full(bias.shape[-2:], -torch.inf).triu(1)
        attended = nn.functional.scaled_dot_product_attention(query, key, value, bias + later)
        states = answers + self.mix(attended.transpose(1, 2).flatten(2))
        return torch.tanh((states + self.feed(states)) / 2)


class Gtrkt(GraphTracer):
    name = "gtrkt"
    network_class = Transformer

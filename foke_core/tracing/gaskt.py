"""GASKT: R-GCN embeddings, an LSTM, and attention over the past with two forgetting factors."""

from torch import Tensor, nn

from foke_core.tracing.graph.batches import Past
from foke_core.tracing.graph.network import Network
from foke_core.tracing.graph.nodes import WIDTH, Graph
from foke_core.tracing.graph.tracer import GraphTracer


class Recurrent(Network):
    def __init__(self, graph: Graph, propagate: bool, forget: bool) -> None:
        super().__init__(graph, propagate, forget)
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)

    def states(self, answers: Tensor, spans: Past) -> Tensor:
        return self.lstm(answers)[0]


class Gaskt(GraphTracer):
    name = "gaskt"
    network_class = Recurrent

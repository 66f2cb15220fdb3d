"""From a batch to log-odds: a state from the sequence, and attention over recalled answers."""

import torch
from torch import Tensor, nn

from foke_core.tracing.graph.batches import FADING, FORGETTING, RESULT, SAME, SITUATION, Batch, Past
from foke_core.tracing.graph.nodes import WIDTH, Embedding, Graph

HEADS = 4
DROPOUT = 0.15


class Forgetting(nn.Module):
    """What the forgetting factors add to each head's attention. Distance can only subtract."""

    def __init__(self, enabled: bool) -> None:
        super().__init__()
        self.enabled = enabled
        self.rates = nn.Parameter(torch.linspace(-2, 0.5, HEADS).repeat(FADING - 1, 1))
        self.tries = nn.Parameter(torch.zeros(1, HEADS))

    def forward(self, fading: Tensor) -> Tensor:
        return fading @ torch.cat([-self.rates.exp(), self.tries]) * self.enabled


class Network(nn.Module):
    """It predicts a change to the filter's log-odds, and starts at none."""

    def __init__(self, graph: Graph, propagate: bool, forget: bool) -> None:
        super().__init__()
        self.embedding = Embedding(graph, propagate)
        self.answered = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.result = nn.Linear(RESULT, WIDTH, bias=False)
        self.roles = nn.Linear(2 * WIDTH, 3 * WIDTH)
        self.likeness = nn.Parameter(torch.linspace(2, 0, HEADS).repeat(SAME, 1))
        self.forgetting = Forgetting(forget)
        plain = SITUATION + FORGETTING + HEADS * RESULT + 2 * HEADS
        self.hidden = nn.Linear(plain + 2 * WIDTH, 2 * WIDTH)
        self.out = nn.Linear(2 * WIDTH + plain, 1)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def states(self, answers: Tensor, spans: Past) -> Tensor:
        """The student's state at each place of each span, from that place and those before."""
        raise NotImplementedError

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each row's log-odds, and its attention to each answer that it recalls."""
        embedded = self.dropout(self.embedding(batch.questions))
        which, how = _rows(self.answered(embedded), batch.spans.question).chunk(2, dim=-1)
        result = batch.spans.result
        answers = which * result[..., -1:] + how * result[..., :1] + self.result(result)
        state = _rows(self.states(answers, batch.spans).flatten(0, 1), batch.cell)

        queries, keys, needs = self.roles(embedded).chunk(3, dim=-1)
        query, need = _rows(queries, batch.question), _rows(needs, batch.question)
        match = _by_head(query[:, None] * _rows(keys, batch.recalled.question))
        scores = match + batch.same @ self.likeness + self.forgetting(batch.fading)
        result = batch.recalled.result
        # A further score of 0 stands for "nothing that I recall matters".
        scores = nn.functional.pad(scores.masked_fill(result[..., -1:] == 0, -1e4), (0, 0, 0, 1))
        attention = scores.softmax(dim=1)[:, :-1]
        plain = [
            batch.situation / 2,
            batch.forgetting * self.forgetting.enabled,
            (attention.transpose(1, 2) @ result).flatten(1),
            (attention * match * result[..., :1]).sum(dim=1),
            _by_head(state * need),
        ]
        hidden = self.dropout(self.hidden(torch.cat([*plain, state, need], dim=1)).relu())
        change = self.out(torch.cat([*plain, hidden], dim=1))[:, 0]
        return batch.start + change, attention.mean(dim=-1)


def _rows(table: Tensor, places: Tensor) -> Tensor:
    """`table[places]`, with a much quicker gradient."""
    return table.index_select(0, places.flatten()).unflatten(0, places.shape)


def _by_head(products: Tensor) -> Tensor:
    return products @ torch.eye(HEADS).repeat_interleave(WIDTH // HEADS, dim=0)

"""Makes the shipped weights: `python -m foke_core.planning.sequencer.pretrain`.

Every round invents a new sequential corpus. The policy first imitates an expert who sees what
each learner knows, then improves by policy gradient on its own choices.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor

from foke_core.planning.sequencer.generated import invent
from foke_core.planning.sequencer.graph_policy import WEIGHTS, note
from foke_core.planning.sequencer.network import UNREAD, Graph, Network

IMITATION, PRACTICE = 4000, 400  # rounds
LEARNERS = 4
DISCOUNT, ENTROPY = 0.7, 0.01


@dataclass
class Round:
    graph: Graph
    states: Tensor  # steps by learners by documents
    gains: Tensor  # the same
    chosen: Tensor


def play(chance: np.random.Generator, network: Network | None) -> Round:
    """Without a network, the expert chooses, and errs often enough to meet every verdict."""
    course = invent(size := int(chance.integers(6, 25)), chance)
    graph, readers = Graph.of(course.corpus), course.readers(LEARNERS, chance)
    last, taken = np.full((LEARNERS, size), UNREAD), []
    for _ in range(min(size, 12)):
        gains = readers.gains()
        if network is None:
            logits = 3.5 * gains + 2 * (last == UNREAD)
        else:
            with torch.no_grad():
                logits = network.score(network(graph, torch.tensor(last)))[..., 0].numpy()
        chosen = (logits + chance.gumbel(size=last.shape)).argmax(-1)
        taken.append((last.copy(), gains, chosen))
        note(last, chosen, readers.read(chosen)[0])
    return Round(graph, *(torch.tensor(np.stack(column)) for column in zip(*taken, strict=True)))


def pretrain(
    network: Network, imitation: int, practice: int, seed: int
) -> Iterator[tuple[str, float]]:
    """Yields, for each round, the chance that the policy gave to a document that would teach."""
    chance = np.random.default_rng(seed)
    for stage, rounds, rate in (("imitation", imitation, 5e-3), ("practice", practice, 3e-4)):
        optimiser = torch.optim.Adam(network.parameters(), rate)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, rounds)
        for _ in range(rounds):
            played = play(chance, network if stage == "practice" else None)
            found = network(played.graph, played.states.flatten(0, 1))
            logs = network.score(found).view_as(played.states).log_softmax(-1)
            loss = (
                -(played.gains * logs).sum(-1) if stage == "imitation" else _reinforce(played, logs)
            )
            optimiser.zero_grad()
            loss.mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            yield stage, float((played.gains * logs.detach().exp()).sum(-1).mean())


def _reinforce(played: Round, logs: Tensor) -> Tensor:
    chosen = played.chosen[..., None]
    returns = played.gains.gather(-1, chosen)[..., 0]
    for step in range(len(returns) - 2, -1, -1):
        returns[step] += DISCOUNT * returns[step + 1]
    advantage = returns - returns.mean(1, keepdim=True)
    return ENTROPY * (logs.exp() * logs).sum(-1) - advantage * logs.gather(-1, chosen)[..., 0]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m foke_core.planning.sequencer.pretrain")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    out = parser.parse_args().out
    torch.manual_seed(0)
    network, recent = Network(), []
    for number, (stage, chance) in enumerate(pretrain(network, IMITATION, PRACTICE, seed=0), 1):
        recent.append(chance)
        if number % 200 == 0:
            print(f"{stage} {number}: {np.mean(recent[-200:]):.3f}", flush=True)
    save_file(network.state_dict(), out)


if __name__ == "__main__":
    main()

"""Which template to use: Thompson sampling on ratings and later success (FOKE's equation 12)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Record:
    """A rating and a later success are each one reward, from 0 to 1."""

    rewards: int = 0
    total: float = 0


def choose(records: Sequence[Record], chance: random.Random) -> int:
    draws = [chance.betavariate(1 + one.total, 1 + one.rewards - one.total) for one in records]
    return draws.index(max(draws))

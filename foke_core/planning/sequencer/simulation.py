"""Simulated readers. Documents teach hidden skills, which no sequencer is shown."""

from dataclasses import dataclass

import numpy as np

from foke_core.planning.sequencer.values import EASY, HARD, LEARNED, Log, Walk


@dataclass
class Readers:
    teaches: np.ndarray  # documents by skills
    needs: np.ndarray  # learners by skills by the skills that those need
    worth: np.ndarray  # of each skill
    known: np.ndarray  # learners by skills
    goal: np.ndarray  # a learner who knows these skills stops
    chance: np.random.Generator
    noise: float = 0  # how often a verdict is drawn at random
    forgetting: float = 0  # the chance of losing each skill at each step

    def gains(self) -> np.ndarray:
        """What each learner would gain from each document."""
        teaches = self.teaches.astype(np.float32)
        needed = (teaches @ self.needs > 0) & ~self.teaches
        ready = ~(needed & ~self.known[:, None]).any(-1)
        return ready * ((~self.known * self.worth) @ teaches.T)

    def read(self, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each learner's verdict and reward."""
        taught, count = self.teaches[documents], len(documents)
        rewards = self.gains()[np.arange(count), documents] * (documents >= 0)
        verdicts = np.where(rewards > 0, LEARNED, HARD)
        verdicts[~(taught & ~self.known).any(-1)] = EASY
        kept = self.chance.random(self.known.shape) >= self.forgetting * (documents >= 0)[:, None]
        self.known = (self.known & kept) | (taught & (rewards > 0)[:, None])
        careless = self.chance.random(count) < self.noise
        return np.where(careless, self.chance.integers(3, size=count), verdicts), rewards


def teach(walk: Walk, readers: Readers, steps: int) -> tuple[Log, np.ndarray]:
    """The log, and what each learner gained in all, less what they forgot."""
    before, taken = readers.known @ readers.worth, []
    for _ in range(steps):
        finished = readers.known[:, readers.goal].all(-1)
        documents = np.where(finished, -1, walk.scores().argmax(-1))
        verdicts, rewards = readers.read(documents)
        walk.observe(documents, verdicts)
        taken.append((documents, verdicts, rewards))
    log = Log(*(np.stack(column, axis=1) for column in zip(*taken, strict=True)))
    return log, readers.known @ readers.worth - before

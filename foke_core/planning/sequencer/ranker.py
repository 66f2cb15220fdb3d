"""A course's fitted sequencer, as it is stored and as it ranks one learner's readings."""

import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from foke_core.language.vectors import best_first
from foke_core.planning.sequencer.belief import Belief, Structure
from foke_core.planning.sequencer.planner import WHIM, PlannedWalk
from foke_core.planning.sequencer.values import EASY, HARD, LEARNED, Log

if TYPE_CHECKING:
    from foke_core.planning.sequencer.graph_policy import GraphPolicy

FOLLOWED = 30  # of a learner's latest verdicts; earlier ones are taken at their word
TELLING = 5  # learners, below which a count is neither a reason nor anonymous


class Followers(NamedTuple):
    """Those who read a document after getting through its key."""

    key: int
    readers: int
    learned: int


class Ranked(NamedTuple):
    document: int
    chance: float  # that the learner learns something from it
    followers: Followers | None  # if the learner is in their place, and most of them learned


@dataclass(frozen=True)
class Ranker:
    structure: Structure
    manner: np.ndarray
    followers: np.ndarray  # a row of `Followers` for each document
    graph: "GraphPolicy | None" = None  # it sets the order, if it won the trial

    def rank(
        self,
        history: Sequence[tuple[int, int]],
        mastered: Collection[int],
        explore: np.random.Generator | None = None,
    ) -> list[Ranked]:
        """From documents and verdicts, oldest first, and what is known by other evidence."""
        belief = Belief(self.structure, 1)
        belief.grant([d for d, verdict in dict(history[:-FOLLOWED]).items() if verdict != HARD])
        for step in Log.of([history[-FOLLOWED:]]).steps():
            belief.observe(*step)
        belief.grant(list(mastered))
        last = dict(history) | dict.fromkeys(mastered, EASY)
        easy, learns = belief.outlook()
        if self.graph:
            scores = self.graph.scores_for(last)
        else:
            whim = explore.lognormal(0, WHIM, easy.shape) if explore else None
            scores = PlannedWalk(belief, self.manner, whim).weigh(easy, learns)[0]

        def followers(document: int) -> Followers | None:
            found = Followers(*self.followers[document].tolist())
            telling = found.readers >= TELLING and 2 * found.learned > found.readers
            return found if telling and last.get(found.key, HARD) != HARD else None

        return [Ranked(d, float(learns[0, d]), followers(d)) for d in best_first(scores).tolist()]

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {"manner": self.manner, "followers": self.followers}
        arrays |= vars(self.structure) | (self.graph.to_arrays() if self.graph else {})
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Ranker":
        arrays, graph = dict(np.load(io.BytesIO(stored))), None
        if "table" in arrays:
            from foke_core.planning.sequencer.graph_policy import GraphPolicy

            graph = GraphPolicy.from_arrays(arrays)
        structure = Structure(**{each.name: arrays[each.name] for each in fields(Structure)})
        return cls(structure, arrays["manner"], arrays["followers"], graph)


def tally(structure: Structure, log: Log) -> np.ndarray:
    """Each learner counts once, at their first reading after the key."""
    found = []
    for document, key in enumerate(structure.key.argmax(1)):
        through = ((log.documents == key) & (log.verdicts != HARD)).cumsum(1) > 0
        read = through & (log.documents == document) & (structure.key[document, key] > 0.5)
        first = read & (read.cumsum(1) == 1)
        found.append(Followers(key, first.sum(), (log.verdicts[first] == LEARNED).sum()))
    return np.array(found)

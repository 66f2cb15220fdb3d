"""Fits both sequencers to a course, and lets its held-back feedback choose between them."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from foke_core.planning.sequencer.graph_policy import GraphPolicy
from foke_core.planning.sequencer.planner import Planner
from foke_core.planning.sequencer.ranker import Ranker, tally
from foke_core.planning.sequencer.values import LEARNED, Corpus, Log, Sequencer

HELD_BACK = 4  # one learner in so many
ENOUGH = 15  # held-back readings that taught, and as many that did not
JUDGED = 100_000  # held-back readings times documents, at most


@dataclass(frozen=True)
class Trial:
    """Each score is how often it was surer of a reading that taught than of one that did not."""

    readings: int
    planner: float
    graph: float

    @property
    def graph_wins(self) -> bool:
        """By more than about a standard error, since only the planner can give its reasons."""
        return self.graph > self.planner + 0.5 / self.readings**0.5


def fit(corpus: Corpus, log: Log) -> tuple[Ranker, Trial | None]:
    trial, planner = hold_trial(corpus, log), Planner(corpus)
    planner.learn(log)
    graph = None
    if trial and trial.graph_wins:
        graph = GraphPolicy(corpus)
        graph.learn(log)
    followers = tally(planner.structure, log)
    return Ranker(planner.structure, planner.manner, followers, graph), trial


def hold_trial(corpus: Corpus, log: Log) -> Trial | None:
    """None while there is too little feedback to tell."""
    is_held = np.arange(len(log)) % HELD_BACK == HELD_BACK - 1
    held = log[is_held]
    held = held[: 1 + np.sum((held.documents >= 0).sum(1).cumsum() < JUDGED / len(corpus))]
    taught = held.verdicts.T[held.documents.T >= 0] == LEARNED
    if min(taught.sum(), (~taught).sum()) < ENOUGH:
        return None

    def score(sequencer: Sequencer) -> float:
        sequencer.learn(log[~is_held])
        walk, sureness = sequencer.start(len(held)), []
        for documents, verdicts in held.steps():
            who = np.flatnonzero(documents >= 0)
            sureness.append(walk.confidence()[who, documents[who]])
            walk.observe(documents, verdicts)
        return float(roc_auc_score(taught, np.concatenate(sureness)))

    return Trial(len(taught), score(Planner(corpus)), score(GraphPolicy(corpus)))

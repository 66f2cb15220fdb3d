"""The default tracer: dynamic IRT, corrected as far as the course's own data bears out.

A ridge regression and then boosted trees learn where the filter errs, from a student's history
and from the class's patterns. With no data, the filter's priors stand alone.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from foke_core.tracing.base import Tracer
from foke_core.tracing.belief import Beliefs
from foke_core.tracing.difficulty import Ease
from foke_core.tracing.features import history_features
from foke_core.tracing.irt import Irt, Rehearsal
from foke_core.tracing.learners import Ridge, Trees
from foke_core.tracing.log import Log
from foke_core.tracing.patterns import Situations

FEWEST_STUDENTS = 5  # with fewer, the corrections would learn those students and not the course
ENOUGH_ROWS = 250_000  # for the corrections; eases and patterns use every row


@dataclass
class Auto(Tracer):
    name = "auto"
    irt: Irt
    patterns: dict[str, np.ndarray]  # empty if there are no corrections
    ridge: Ridge
    trees: Trees

    @classmethod
    def fit(cls, log: Log) -> Self:
        rehearsal = Rehearsal(log)
        irt, ease, beliefs = rehearsal.irt, rehearsal.ease, rehearsal.beliefs
        if len(log.lengths) < FEWEST_STUDENTS:
            return cls(irt, {}, Ridge(*np.zeros((3, 0))), Trees(np.zeros(0, np.uint8)))
        situations = Situations(log, ease, beliefs)
        blocks, places = [], []
        for own, known, eases in rehearsal.folds:
            patterned = situations.apply(situations.learn(known, eases.mean), own)
            blocks.append(_features(log.within(own), ease.at(own), beliefs.at(own), patterned))
            places.append(np.flatnonzero(own))
            if sum(map(len, places)) > ENOUGH_ROWS:
                break
        features, rows = np.concatenate(blocks), np.concatenate(places)
        start, outcome, weight = beliefs.log_odds[rows], log.outcome[rows], log.weight[rows]
        ridge = Ridge.fit(features, start, outcome, weight)
        trees = Trees.fit(features, start + ridge(features), outcome, weight)
        patterns = situations.learn(np.ones(len(log), bool), irt.difficulty.ease(log).mean)
        return cls(irt, patterns, ridge, trees)

    def log_odds(self, log: Log) -> np.ndarray:
        ease, beliefs = self.irt.meet(log)
        if not self.patterns:
            return beliefs.log_odds
        patterned = Situations(log, ease, beliefs).apply(self.patterns, np.ones(len(log), bool))
        features = _features(log, ease, beliefs, patterned)
        return beliefs.log_odds + self.ridge(features) + self.trees(features)


def _features(log: Log, ease: Ease, beliefs: Beliefs, patterned: np.ndarray) -> np.ndarray:
    return np.column_stack([*history_features(log, ease, beliefs), patterned]).astype(np.float32)

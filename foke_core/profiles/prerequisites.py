"""Prerequisites that a class's answers suggest. The teaching order gives their direction."""

from dataclasses import dataclass

import numpy as np

from foke_core.profiles.values import SHRINK, Cohort, Relation

FEWEST_LEARNERS = 20
MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Suggestion:
    before: int
    after: int
    learners: int  # who have answered on both
    # Their mean score on `after`, for the halves who did better and worse on `before`.
    if_better: float
    if_worse: float


def by_answers(cohort: Cohort) -> np.ndarray:
    """The simple rule: a z score for two concepts going together, beyond general ability."""
    # An answer on two concepts would make them agree by itself.
    alone = cohort.keeping(np.array([len(own) == 1 for own in cohort.tags], bool)[cohort.question])
    met, surprise = (alone.tries > 0).astype(float), alone.by_concept(alone.surprise)
    own = surprise / np.sqrt(alone.tries + SHRINK)
    ability = surprise.sum(1, keepdims=True) / (alone.tries.sum(1, keepdims=True) + SHRINK)
    general = ability * alone.tries / np.sqrt(alone.tries + SHRINK)
    rest = own - general * (own * general).sum(0) / ((general**2).sum(0) + 1e-9)
    # Two concepts that build on a third agree too, so what the map explains is taken out.
    unexplained, builds_on = rest.copy(), _prerequisites(cohort)
    for after in np.flatnonzero(builds_on.any(0)):
        known = rest[:, builds_on[:, after]] * met[:, [after]]
        unexplained[:, after] -= known @ np.linalg.lstsq(known, rest[:, after])[0]
    both = met.T @ met
    spread = ((rest**2).T @ met) * (met.T @ unexplained**2)
    correlation = rest.T @ unexplained / np.sqrt(spread + 1e-12)
    return np.where(both >= FEWEST_LEARNERS, correlation * np.sqrt(both), 0)


def _prerequisites(cohort: Cohort) -> np.ndarray:
    found = np.zeros((cohort.shape[1],) * 2, bool)
    for head, relation, tail in cohort.triples:
        found[head, tail] |= relation == Relation.PREREQUISITE
    return found


def open_pairs(cohort: Cohort) -> np.ndarray:
    """Which (earlier, later) concepts the map does not join yet, as part or prerequisite."""
    found = np.triu(np.ones((cohort.shape[1],) * 2, bool), 1)
    for head, relation, tail in cohort.triples:
        if relation != Relation.RELATED:
            found[head, tail] = found[tail, head] = False
    return found


def reciprocal_ranks(scores: np.ndarray, among: np.ndarray, links: np.ndarray) -> np.ndarray:
    """For each (before, after) link, 1 over its rank among what could come before `after`."""
    before, after = links.T
    rivals = among[:, after] & (scores[:, after] >= scores[before, after])
    return 1 / rivals.sum(0)


def suggest(cohort: Cohort, scores: np.ndarray) -> list[Suggestion]:
    """The best by `scores` of the pairs whose agreement is beyond chance, for so many pairs."""
    z = by_answers(cohort)
    pairs = open_pairs(cohort) & (z != 0)
    clear = np.argwhere(pairs & (z > np.sqrt(2 * np.log(max(pairs.sum(), 100)))))
    means = cohort.by_concept(cohort.score) / cohort.tries.clip(1)
    found = []
    for before, after in sorted(clear.tolist(), key=lambda pair: -scores[*pair])[:MOST_SUGGESTED]:
        both = means[(cohort.tries[:, before] > 0) & (cohort.tries[:, after] > 0)]
        worse, better = np.array_split(both[both[:, before].argsort(kind="stable"), after], 2)
        if better.mean() > worse.mean():
            found.append(Suggestion(before, after, len(both), better.mean(), worse.mean()))
    return found

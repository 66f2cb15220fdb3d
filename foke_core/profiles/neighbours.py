"""Similar learners, and how well they foretell a learner's later answers."""

import numpy as np

from foke_core.profiles.values import SHRINK, Cohort

NEIGHBOURS = 20


def by_results(cohort: Cohort) -> np.ndarray:
    """The simple rule: results beside the class's on each concept, starting from those on all."""
    overall = cohort.by_learner(cohort.surprise) / (cohort.counts + SHRINK)
    assumed = 3 * SHRINK
    total = cohort.by_concept(cohort.surprise) + assumed * overall[:, None]
    return total / (cohort.tries + assumed)


def with_embedding(cohort: Cohort, embedded: np.ndarray) -> np.ndarray:
    """The embedding and the results, with an equal say. It does better so than alone."""
    parts = (embedded, by_results(cohort))
    return np.hstack([part / np.sqrt(part.var(0).sum() + 1e-12) for part in parts])


def nearest(points: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each point, the nearest others of those numbered: a third of them, and 20 at most."""
    distance = (points[among] ** 2).sum(1) - 2 * points @ points[among].T
    distance[among, np.arange(len(among))] = np.inf
    count = min(NEIGHBOURS, len(among) // 3)
    return among[np.argsort(distance, 1, kind="stable")[:, :count]]


def errors(shown: Cohort, later: Cohort, neighbours: np.ndarray) -> np.ndarray:
    """Each later answer's squared error, if it goes as its concepts went for the neighbours."""
    surprise, (answer, concept) = shown.by_concept(shown.surprise), later.pairs
    cells = neighbours[later.learner[answer]], concept[:, None]
    lift = surprise[cells].sum(1) / (shown.tries[cells].sum(1) + 3 * SHRINK)
    size = len(later.score)
    mean_lift = np.bincount(answer, lift, size) / np.bincount(answer, minlength=size).clip(1)
    return ((shown.rates[later.question] + mean_lift).clip(0, 1) - later.score) ** 2

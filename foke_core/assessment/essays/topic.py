"""Finds the sentences of an essay that are about something other than its task."""

import numpy as np

from foke_core.assessment.padding import ALIEN
from foke_core.language.vectors import unit

TIED = 0.36  # the cosine from which a sentence is about the same thing as another
LONGEST = 12  # sentences in one digression; a longer one is found in overlapping parts
# A digression's nearness to the task as a share of the rest's; its mean cosine to the rest; and
# how much closer than that its sentences are to each other.
AWAY, APART, TOGETHER = 0.4, 0.1, 0.15


def off_topic(vectors: np.ndarray, task: np.ndarray) -> np.ndarray:
    return _untied(vectors, task) | _digressions(vectors, task)


def _untied(vectors: np.ndarray, task: np.ndarray) -> np.ndarray:
    """Which sentences no chain of related sentences ties to the task."""
    from scipy.sparse.csgraph import connected_components

    near, likeness = (vectors @ task.T).max(axis=1), vectors @ vectors.T
    _, themes = connected_components(likeness >= TIED)
    untied = ~np.isin(themes, themes[near >= min(TIED, near.max())])
    # One loose sentence is an aside, unless it is like nothing else at all.
    beside = np.r_[False, untied[:-1]] | np.r_[untied[1:], False]
    alien = np.maximum(near, (likeness - np.eye(len(near))).max(axis=1)) < ALIEN
    loose = untied & (beside | alien | (np.bincount(themes)[themes] >= 3))
    # When the task is vague or most of the essay seems loose, the essay itself shows the subject.
    if near.max() < TIED or (loose.mean() > 0.5 and near[loose].max() >= ALIEN):
        sizes = np.bincount(themes)
        related = np.bincount(themes, near) / sizes >= ALIEN
        loose &= (themes != sizes.argmax()) & ~related[themes]
    return loose


def _digressions(vectors: np.ndarray, task: np.ndarray) -> np.ndarray:
    """Stretches that hang together, away from both the whole task and the rest of the essay.

    A long task has a sentence that is like almost anything, and that one would tie them to it.
    """
    count, total = len(vectors), vectors.sum(axis=0)
    near = vectors @ unit(task.mean(axis=0, keepdims=True))[0]
    found = np.zeros(count, bool)
    for size in range(2, min(count - 1, LONGEST) + 1):
        for start in range(count - size + 1):
            span = slice(start, start + size)
            usual = (near.sum() - near[span].sum()) / (count - size)
            if near[span].mean() >= AWAY * usual or near[span].max() >= 0.75 * usual:
                continue
            theme = vectors[span].sum(axis=0)
            inside = (vectors[span] @ theme - 1) / (size - 1)
            outside = vectors[span] @ (total - theme) / (count - size)
            if outside.mean() < min(APART, inside.mean() - TOGETHER) and (inside > outside).all():
                found[span] = True
    return found

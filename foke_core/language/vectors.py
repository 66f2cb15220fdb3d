"""Small operations on rows of vectors."""

import numpy as np


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def best_first(scores: np.ndarray) -> np.ndarray:
    """Indices by falling score; ties keep their order."""
    return np.argsort(-scores, axis=-1, kind="stable")


def group_maxima(scores: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """For each row, the best score in each of `count` groups of columns; 0 in an empty group."""
    best = np.zeros((count, len(scores)), dtype=scores.dtype)
    np.maximum.at(best, groups, scores.T)
    return best.T

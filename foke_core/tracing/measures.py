"""How good predictions are. Outcomes may be partial credit, except for the AUC."""

import numpy as np

BINS = 10


def losses(outcomes: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """The log loss of each prediction."""
    chances = np.clip(chances, 1e-6, 1 - 1e-6)
    return -(outcomes * np.log(chances) + (1 - outcomes) * np.log1p(-chances))


def auc(outcomes: np.ndarray, chances: np.ndarray) -> float:
    """The chance that a right answer was rated above a wrong one; NaN without both kinds."""
    right, wrong = chances[outcomes > 0.5], np.sort(chances[outcomes <= 0.5])
    if not (len(right) and len(wrong)):
        return float("nan")
    below = np.searchsorted(wrong, right, "left") + np.searchsorted(wrong, right, "right")
    return float(below.mean() / 2 / len(wrong))


def calibration_error(outcomes: np.ndarray, chances: np.ndarray) -> float:
    """The expected calibration error (ECE), over bins of equal width."""
    bins = np.minimum(chances * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, outcomes - chances)).sum() / len(chances))

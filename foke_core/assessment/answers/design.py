"""How marks for short answers follow from readings.

Marks on every question teach how strict the teacher is. Marks on one question also carry over to
its answers that say the same thing.
"""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np

from foke_core.assessment.calibration import Design
from foke_core.assessment.values import Reading
from foke_core.language.vectors import unit

# A usual value and spread of each. Fixed, so that a class in which all are right has no bottom.
SIGNS = {"recall": (0.5, 0.35), "adds": (0.4, 0.25), "follows": (2, 4)}
AGREEMENT = {"central": (0.5, 0.2), "common": (0.4, 0.3)}
OTHERS = {
    "neighbours": (0.6, 0.2),
    "terms": (1.8, 0.7),
    "on_question": (0.55, 0.2),
    "alike": (0.55, 0.2),
}
BUCKETS = 512


def design(piles: Sequence[Sequence[Reading]]) -> Design:
    features = np.vstack([_features(pile) for pile in piles])
    readings = [reading for pile in piles for reading in pile]
    merit = features[:, : len(SIGNS) + len(AGREEMENT)].mean(axis=1, keepdims=True) / 0.75
    enough = np.minimum(merit, 0.5) / 0.8  # past a point an answer is simply right
    ones = np.ones_like(merit)
    return Design(
        guess=0.75 + 0.06 * (merit + enough)[:, 0],
        shared=np.hstack([0.3 * ones, 0.05 * merit, 0.1 * enough, 0.02 * features]),
        local=np.hstack([0.03 * ones, 0.15 * vectors(readings), 0.12 * wording(readings)]),
        pile=np.repeat(np.arange(len(piles)), list(map(len, piles))),
        noise=0.13,
    )


def vectors(readings: Sequence[Reading]) -> np.ndarray:
    return np.array([reading.vector for reading in readings])


def wording(readings: Sequence[Reading]) -> np.ndarray:
    rows = np.zeros((len(readings), BUCKETS))
    for row, reading in zip(rows, readings, strict=True):
        row[[zlib.crc32(term.encode()) % BUCKETS for term in reading.terms]] = 1
    return unit(rows)


def _features(pile: Sequence[Reading]) -> np.ndarray:
    """In spreads from the usual value. Answers that many classmates agree with tend to be right."""
    rows = vectors(pile)
    uses = Counter(term for reading in pile for term in reading.terms)
    total = max(1, sum((count - 1) ** 2 for count in uses.values()))
    likeness = rows @ rows.T - np.eye(len(rows))
    nearest = min(3, len(rows))
    from_class = {
        "central": (rows * unit(rows.sum(axis=0) - rows)).sum(axis=1),
        "common": [sum((uses[term] - 1) ** 2 for term in one.terms) / total for one in pile],
        "neighbours": np.partition(likeness, -nearest)[:, -nearest:].mean(axis=1),
    }
    trust = min(1, (len(pile) - 1) / 12)
    return np.column_stack(
        [
            trust * (np.array(from_class[name]) - usual) / spread
            if name in from_class
            else [(one.features.get(name, usual) - usual) / spread for one in pile]
            for name, (usual, spread) in (SIGNS | AGREEMENT | OTHERS).items()
        ]
    )

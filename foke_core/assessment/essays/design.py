"""How marks for essays follow from readings.

The prior says only that better essays say more, read more naturally and use wider words. How
much each counts, and for which criterion, comes from the teacher's marks.
"""

from collections.abc import Sequence

import numpy as np

from foke_core.assessment.calibration import Design
from foke_core.assessment.values import Reading
from foke_core.language.vectors import unit

# The features of each quality; its weight before any mark, and the doubt about that weight.
QUALITIES = {
    ("words", "distinct"): (0.35, 0.25),
    ("natural", "likely"): (0.25, 0.3),
    ("long", "rare"): (0.2, 0.15),
}
OTHERS = ("word_length", "variety", "sentences", "run_on")
CLASS = 30  # essays from which a class shows what its better work sounds like


def design(piles: Sequence[Sequence[Reading]]) -> Design:
    """For marks in standard deviations from their mean."""
    readings = [reading for pile in piles for reading in pile]

    def columns(names: Sequence[str]) -> np.ndarray:
        found = np.array([[one.features[name] for name in names] for one in readings])
        return standard(found).clip(-3, 3)

    qualities = standard(np.column_stack([columns(names).mean(axis=1) for names in QUALITIES]))
    weights, doubts = np.array(list(QUALITIES.values())).T
    features = columns([*(name for names in QUALITIES for name in names), *OTHERS])
    manner = unit(standard(np.array([reading.vector for reading in readings])))
    guess, ones = qualities @ weights, np.ones((len(readings), 1))
    company = _company(manner, guess) if len(readings) >= CLASS else 0 * guess
    return Design(
        guess=0.85 * guess + 0.15 * guess.std() * company,
        shared=np.column_stack(
            [2 * ones, qualities * doubts, 0.08 * features, 0.4 * manner, 0.15 * company]
        ),
        local=0.2 * ones,
        pile=np.repeat(np.arange(len(piles)), list(map(len, piles))),
        noise=0.45,
    )


def standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-6)


def _company(manner: np.ndarray, guess: np.ndarray) -> np.ndarray:
    """How good the other essays that sound like each one are: ridge, leaving that one out."""
    rows = np.column_stack([manner, np.ones(len(manner))])
    solved = np.linalg.solve(rows.T @ rows + np.eye(rows.shape[1]), rows.T)
    own = (rows * solved.T).sum(axis=1)
    return standard((rows @ (solved @ guess) - own * guess) / (1 - own))

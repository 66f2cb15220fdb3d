"""Whether suggested marks have ground enough to be put before a teacher.

FOKE measures an essay's writing, not whether it is right, and its reading of a short answer is
made for English. So those suggestions must first have followed this teacher's marks. Exemplars are
no test: a teacher's best one is also the longest and the best written.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.assessment.values import TRIAL, Work
from foke_core.content.translation import gettext_noop

FOLLOWS = (
    0.5  # the least correlation of a teacher's marks with what the others would have suggested
)
TOO_FEW = gettext_noop(
    "FOKE suggests marks for such work once it has checked itself against 8 of yours. Exemplars "
    "do not count for that."
)
ASTRAY = gettext_noop("So far, what FOKE can measure does not follow your marks closely enough.")
ALIKE = gettext_noop("All the marks so far are the same. Mark a weaker or a stronger answer.")


def why_unproven(
    kind: str,
    work: Sequence[Work],
    shares: np.ndarray,
    misses: Mapping[int, np.ndarray],
    *,
    english: bool,
) -> str:
    """For the work in English, or for the rest. Empty if there is ground.

    `shares` has a row for each piece of work and a column for each criterion, and `misses` has
    those of each column's fit.
    """
    known = ~np.isnan(shares)
    if kind != "essay" and english:
        return ALIKE if misses and len(np.unique(shares[known])) == 1 else ""
    tried = np.array([not one.exemplar and one.reading.english == english for one in work], bool)
    tried &= known[:, list(misses)].all(axis=1)
    if not misses or tried.sum() < TRIAL:
        return TOO_FEW
    given = shares[tried][:, list(misses)].mean(axis=1)
    guessed = given - np.mean([one[tried[known[:, at]]] for at, one in misses.items()], axis=0)
    varied = min(given.std(), guessed.std()) > 1e-6
    return "" if varied and np.corrcoef(given, guessed)[0, 1] >= FOLLOWS else ASTRAY

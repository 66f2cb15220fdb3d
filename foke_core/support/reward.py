"""What a piece of help earned."""

from collections.abc import Sequence
from statistics import fmean

from foke_core.support.state import State

ANSWERS = 3  # later unaided answers that count
RATING = 0.25  # the weight of the student's word, against 1 for their success


def reward_for(later_scores: Sequence[float], helpful: bool | None, before: State) -> float | None:
    """Without later answers, success is taken to be as it was: none may have been needed."""
    if not later_scores and helpful is None:
        return None
    success = fmean(later_scores[:ANSWERS]) if later_scores else before.competence
    return success + (0 if helpful is None else RATING if helpful else -RATING)

"""How many questions make a round of about five minutes, at one student's pace."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

USUAL_PACE = timedelta(seconds=75)  # for a question and its feedback, until their own is known
ASSUMED_GAPS = 3
# A shorter gap is a guess, and a longer one a break.
SHORTEST_GAP, LONGEST_GAP = timedelta(seconds=10), timedelta(minutes=10)
LONGEST_ROUND = timedelta(minutes=6, seconds=15)


def pace_of(answered_at: Sequence[datetime]) -> timedelta:
    """The time that a question takes them, from the gaps between their answers."""
    gaps = [later - earlier for earlier, later in pairwise(sorted(answered_at))]
    at_work = [gap for gap in gaps if SHORTEST_GAP <= gap <= LONGEST_GAP]
    seconds = [gap.total_seconds() for gap in [*at_work, *[USUAL_PACE] * ASSUMED_GAPS]]
    return timedelta(seconds=median(seconds))


def round_length(wanted: int, pace: timedelta) -> int:
    return max(1, min(wanted, LONGEST_ROUND // pace))


def minutes_for(questions: int, pace: timedelta) -> int:
    return max(1, round(questions * pace / timedelta(minutes=1)))

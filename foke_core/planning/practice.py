"""Which question to practise next, and when a question or a concept falls due again."""

import random
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from foke_core.content.question import Question
from foke_core.planning.values import Try

USEFUL = 0.7  # the chance of a right answer at which practice is aimed
ABOUT_AS_USEFUL = 0.05
AFTER_A_MISS = timedelta(minutes=30)
AFTER_A_SUCCESS = timedelta(days=7)
GROWTH = 2.5  # of the gap, with each further day of success


def guess_on(question: Question, ruled_out: int = 0) -> float:
    """The chance of a right answer by luck, once so many choices have proved wrong."""
    if len(question.parts) == 1 and question.parts[0].kind in ("one", "dropdown"):
        return 1 / max(2, len(question.parts[0].answers) - ruled_out)
    return 0


def gap(tries: Sequence[Try]) -> timedelta:
    """How long to wait after the latest try. Successes on one day count as one."""
    days = set()
    for each in reversed(tries):
        if not each.right:
            break
        days.add(each.at.date())
    return AFTER_A_SUCCESS * GROWTH ** min(len(days) - 1, 4) if days else AFTER_A_MISS


def overdue(tries: Sequence[Try], now: datetime) -> float:
    """The share of the gap that has passed: 1 or more means due."""
    return (now - tries[-1].at) / gap(tries)


def is_askable(tries: Sequence[Try], now: datetime) -> bool:
    return not tries or overdue(tries, now) >= 1


def choose_question(
    history: Mapping[int, Sequence[Try]],
    chances: Mapping[int, float],
    now: datetime,
    chance: random.Random,
) -> int:
    """From the tries at each candidate, and the student's chances as far as they are known.

    A missed question that is due again takes turns with new ones. When none is new or due, the one
    nearest to being due comes, but not twice running.
    """
    seen = {question: tries for question, tries in history.items() if tries}
    latest = max(seen, key=lambda question: seen[question][-1].at, default=None)
    missed = [q for q, tries in seen.items() if not tries[-1].right and is_askable(tries, now)]
    new = [question for question in history if question not in seen]
    if new and (not missed or latest is None or len(seen[latest]) > 1):
        distance = {q: abs(chances.get(q, 0.5) - USEFUL) for q in new}
        near = min(distance.values()) + ABOUT_AS_USEFUL
        return chance.choice([question for question in new if distance[question] <= near])
    return max(missed or seen, key=lambda q: (q != latest, overdue(seen[q], now)))

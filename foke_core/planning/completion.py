from collections.abc import Iterable, Set

QUESTIONS_A_CONCEPT = 3


def share_done(questions_by_concept: Iterable[Set[int]], answered: Set[int]) -> float:
    """The share of set practice that is done: a few questions on each concept, right or wrong."""
    done = asked = 0
    for questions in questions_by_concept:
        asked += min(QUESTIONS_A_CONCEPT, len(questions))
        done += min(QUESTIONS_A_CONCEPT, len(questions & answered))
    return done / asked if asked else 0.0

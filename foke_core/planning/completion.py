from collections.abc import Iterable, Set

QUESTIONS_A_CONCEPT = 3


def left_to_do(questions: Set[int], answered: Set[int]) -> int:
    """Of the few questions, right or wrong, that complete a concept's practice."""
    return max(0, min(QUESTIONS_A_CONCEPT, len(questions)) - len(questions & answered))


def share_done(questions_by_concept: Iterable[Set[int]], answered: Set[int]) -> float:
    left = asked = 0
    for questions in questions_by_concept:
        asked += min(QUESTIONS_A_CONCEPT, len(questions))
        left += left_to_do(questions, answered)
    return (asked - left) / asked if asked else 0.0

"""The tutor's reply to a question: the course's own best passages, or none."""

from foke_core.forest.passages import Passage
from foke_core.forest.search import COVERED, PassageIndex


def best_passages(index: PassageIndex, question: str, count: int) -> list[Passage]:
    """At most one from each section. Empty when the course does not cover the question."""
    by_section: dict[tuple[str, int], Passage] = {}
    for passage, score in index.search(question, 4 * count):
        if score >= COVERED:
            by_section.setdefault((passage.lesson, passage.section), passage)
    return list(by_section.values())[:count]

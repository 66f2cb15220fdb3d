"""Solutions as lists of steps."""

import re

from foke_core.annotation.values import Analysis, QuestionText
from foke_core.language.tokens import SENTENCE_BREAK

MOST_STEPS = 8
_MARKER = re.compile(
    r"^\s*(?:\**(?:(?:step|paso|步骤)\s*)?\d+[.):]\**(?!\d)|(?:步骤)?\d+[、．：）](?!\d)|[-*•]\s)\s*",
    re.IGNORECASE,
)


def steps_of(question: QuestionText, analysis: Analysis | None) -> list[str]:
    return analysis.steps if analysis else author_steps(question.solution)


def steps_by_llm(question: QuestionText, analysis: Analysis | None) -> bool:
    """A model that is given the author's solution keeps its steps, and only names their topics."""
    return analysis is not None and analysis.steps != author_steps(question.solution)


def author_steps(solution: str) -> list[str]:
    """A worked solution's lines or, if it is one paragraph, its sentences."""
    lines = solution.strip().splitlines()
    if len(lines) == 1:
        lines = SENTENCE_BREAK.split(_MARKER.sub("", lines[0]))
    steps = (_MARKER.sub("", line).strip()[:300] for line in lines)
    return [step for step in steps if step][:MOST_STEPS]


def list_items(text: str) -> list[str]:
    """The numbered or bulleted lines, without their marks or repeats."""
    items = (_MARKER.sub("", line).strip() for line in text.splitlines() if _MARKER.match(line))
    return [item for item in dict.fromkeys(items) if item]

"""Keeping the answers to open graded work. See "Graded work" in docs/tutor.md."""

import re
from collections.abc import Sequence

from foke_core.language.notation import with_decimal_points
from foke_core.language.tokens import keywords, sentences
from foke_core.tutoring.claims import Statement, tight
from foke_core.tutoring.values import GradedWork

SHORT = 4  # an answer with fewer keywords must be there whole
MOST_OF_IT = 0.6
_FRACTION = re.compile(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}")


class Guard:
    def __init__(self, work: Sequence[GradedWork]) -> None:
        self.work = list(work)

    def gives_away(self, text: str) -> bool:
        return any(states_answer(text, one) for one in self.work)


def states_answer(text: str, work: GradedWork, *, short_too: bool = True) -> bool:
    """Whether the text holds a short answer, or most of a sentence of a long one."""
    for answer in work.answers:
        if len(keywords(answer)) < SHORT:
            if short_too and holds_whole(text, answer):
                return True
            continue
        said = [set(keywords(one)) for one in sentences(text)]
        places = [one | after for one, after in zip(said, [*said[1:], set()], strict=False)]
        for point in (set(keywords(one)) for one in [answer, *sentences(answer)]):
            needed = max(SHORT - 1, MOST_OF_IT * len(point))
            if any(len(point & place) >= needed for place in places):
                return True
    return False


def holds_whole(text: str, answer: str) -> bool:
    """However it is spaced or set, but not as part of a longer word or number."""
    text, answer = (_FRACTION.sub(r"\1/\2", with_decimal_points(one)) for one in (text, answer))
    if not (wanted := tight(answer).rstrip(".")):
        return False
    pattern = r"[\s{}$`]*".join(map(re.escape, wanted))
    plain = re.sub(r"\\(?:left|right|[()\[\]])", " ", text.replace("−", "-").lower())
    return bool(re.search(rf"(?<![a-z0-9])(?<!\d\.){pattern}(?![a-z0-9]|\.\d)", plain))


def restates(text: str, work: GradedWork) -> bool:
    """Whether the text has most of the task's words, numbers and formulas."""
    task, given = Statement(work.prompt), Statement(text)
    if any(len(formula) > 4 and formula in given.tight for formula in task.formulas):
        return True
    wanted = {*keywords(work.prompt), *task.numbers}
    shared = wanted & {*keywords(text), *given.numbers}
    numbers = len(task.numbers & given.numbers)
    return len(shared) >= max(2, MOST_OF_IT * len(wanted)) or numbers >= max(
        3, MOST_OF_IT * len(task.numbers)
    )

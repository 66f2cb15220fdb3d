"""The parts of questions that several formats share."""

import re
from decimal import Decimal

from foke_core.content.checks import BadQuestion, check_size, is_blank
from foke_core.content.numbers import read_number, write_number
from foke_core.content.question import Answer, Part, Question, QuestionType
from foke_core.content.supplied import PLACE
from foke_core.content.translation import gettext

TYPE_OF_PART: dict[str, QuestionType] = {
    "one": "single-choice",
    "many": "multiple-choice",
    "text": "short-answer",
    "number": "numerical",
    "algebra": "algebraic",
}


def stated(text: str | None, default: float = 0) -> float:
    return read_number(text.strip()) if text and text.strip() else default


def share(percent: str | None) -> float:
    return float(Decimal(repr(stated(percent and percent.replace(",", ".")))) / 100)


def percent(credit: float) -> str:
    return f"{(Decimal(repr(credit + 0.0)) * 100).normalize():f}"


def between(low: float, high: float) -> tuple[str, float]:
    """A range as its centre and tolerance."""
    ends = Decimal(repr(low)), Decimal(repr(high))
    return write_number(float(sum(ends) / 2)), float(abs(ends[1] - ends[0]) / 2)


def literal(text: str) -> str:
    """A typed answer from a format in which a star is only a star."""
    return text.strip().replace("*", "\\*")


def moodle_formula(text: str) -> str:
    """A formula in the spelling that Moodle also reads, where ^ would not be a power."""
    spellings = {"^": "**", "ln": "log", "pi": "pi()", "e": "exp(1)"}
    pieces = r"\{[^{}]*\}|\^|(?<![\w.])(?:ln\b|(?:pi|e)\b(?!\s*\())"
    return re.sub(pieces, lambda found: spellings.get(found[0], found[0]), text.strip())


def true_false(is_true: bool, if_true: str = "", if_false: str = "") -> Part:
    answers = [
        Answer(text="True", credit=float(is_true), feedback=if_true),
        Answer(text="False", credit=float(not is_true), feedback=if_false),
    ]
    return Part(kind="one", answers=answers)


def dropdown(options: list[str], right: str, label: str = "", shuffle: bool = False) -> Part:
    check_size(1, len(options))
    answers = [Answer(text=text, credit=float(text == right)) for text in dict.fromkeys(options)]
    return Part(kind="dropdown", answers=answers, label=label, shuffle=shuffle)


def matching(pairs: list[tuple[str, str]], shuffle: bool) -> list[Part]:
    """A row for each pair. A pair with no left side only adds a wrong choice."""
    rows = [(left, right) for left, right in pairs if not is_blank(left)]
    if any(is_blank(right) for _, right in rows):
        raise BadQuestion(gettext("One of its rows has nothing to match."))
    check_size(len(rows), 0)
    options = list(dict.fromkeys(right for _, right in rows + pairs if not is_blank(right)))
    return [dropdown(options, right, left, shuffle) for left, right in rows]


def ordering(items: list[str]) -> list[Part]:
    return matching(
        [(PLACE.format(number=n), item) for n, item in enumerate(items, 1)], shuffle=False
    )


def place_gaps(question: Question, blanks: dict[str, Part]) -> None:
    """Make a cloze question from a text in which each blank is written [name]."""
    check_size(len(blanks), 0)
    left = dict(blanks)

    def gap(found: re.Match[str]) -> str:
        if found[1] not in left:
            return found[0]
        question.parts.append(left.pop(found[1]))
        return f"{{#{len(question.parts)}}}"

    question.type, question.parts = "cloze", []
    question.text = re.sub(r"\[([^\[\]]+)\]", gap, question.text)
    if left:
        raise BadQuestion(
            gettext("Its text has no place for the blank [{left}].").format(left=min(left)[:60])
        )

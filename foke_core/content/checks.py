"""What must hold before a question is kept, whether it was imported or written in FOKE."""

import math
from collections.abc import Iterator

from foke_core.content.formula import BadFormula, parse_algebra
from foke_core.content.numbers import BadNumber, read_number
from foke_core.content.question import ANYTHING, GAP, Part, Question
from foke_core.content.richtext import plain_text
from foke_core.content.translation import gettext as _
from foke_core.content.variants import variant, variant_count

MAX_PARTS = 100
MAX_ANSWERS = 100  # to one part
MAX_VARIANTS = 200


class BadQuestion(ValueError):
    """One question that cannot be used. The message tells a teacher why."""


def check(question: Question) -> None:
    """Raise BadQuestion unless students can be shown the question and be marked on it."""
    if is_blank(question.text) and not any(part.label for part in question.parts):
        raise BadQuestion(_("It has no question text."))
    if question.type != "essay" and not question.parts:
        raise BadQuestion(
            _("It has no gaps.") if question.type == "cloze" else _("It has no answers.")
        )
    check_size(len(question.parts), max((len(p.answers) for p in question.parts), default=0))
    if not all(map(math.isfinite, _numbers(question))):
        raise BadQuestion(_("One of its numbers is too large."))
    if question.parts and sum(part.weight for part in question.parts) <= 0:
        raise BadQuestion(_("None of its gaps carries a mark."))
    if question.type == "cloze":
        gaps = [int(number) for number in GAP.findall(question.text)]
        if gaps != list(range(1, len(question.parts) + 1)):
            raise BadQuestion(_("The gaps in its text do not match its answers."))
    if not 0 < variant_count(question) <= MAX_VARIANTS:
        raise BadQuestion(
            _("Each variable needs from 1 to {most} values.").format(most=MAX_VARIANTS)
        )
    try:
        for seed in range(variant_count(question)):
            for part in variant(question, seed).parts:
                _check_part(part)
    except (BadFormula, BadNumber) as error:
        raise BadQuestion(str(error)) from None


def check_size(parts: int, answers: int) -> None:
    if parts > MAX_PARTS or answers > MAX_ANSWERS:
        raise BadQuestion(
            _("It has more than {most} parts or {answers} answers.").format(
                most=MAX_PARTS, answers=MAX_ANSWERS
            )
        )


def is_blank(rich: str) -> bool:
    return "<img" not in rich and not plain_text(rich)


def _numbers(question: Question) -> Iterator[float]:
    yield question.points
    for values in question.variables.values():
        yield from values
    for part in question.parts:
        yield part.weight
        yield from (answer.credit + answer.tolerance for answer in part.answers)


def _check_part(part: Part) -> None:
    if part.picked and len(part.answers) < 2:
        raise BadQuestion(_("It needs at least two choices."))
    if not any(answer.credit > 0 for answer in part.answers):
        raise BadQuestion(_("No answer is marked as right."))
    if part.units and not all(0 < m < math.inf for m in part.units.multipliers.values()):
        raise BadQuestion(_("Each unit needs a multiplier above zero."))
    for answer in part.answers:
        if part.kind == "number" and answer.text != ANYTHING:
            read_number(answer.text)
        elif part.kind == "algebra" and answer.text != ANYTHING:
            try:
                parse_algebra(answer.text)
            except BadFormula as error:
                raise BadQuestion(
                    _("“{text}” cannot be read: {error}.").format(
                        text=answer.text[:80], error=error
                    )
                ) from None

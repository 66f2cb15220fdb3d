"""Calculated questions: a seed picks one set of values, which fills the text and the answers."""

import math
import re
from collections.abc import Mapping

from foke_core.content.formula import VARIABLE, BadFormula, parse_formula
from foke_core.content.functions import round_half_up
from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, Answer, Question, QuestionType
from foke_core.content.translation import gettext as _

_FIELD = re.compile(rf"\{{=((?:[^{{}}]|\{{[^{{}}]*\}}){{1,1000}})\}}|{VARIABLE}")
_FEEDBACKS = ("feedback", "right_feedback", "partial_feedback", "wrong_feedback")
_FILLED_TYPES: dict[str, QuestionType] = {"one": "single-choice", "many": "multiple-choice"}


def variant_count(question: Question) -> int:
    return min(map(len, question.variables.values()), default=1)


def variant(question: Question, seed: int) -> Question:
    """The question with numbers in place of its variables and formulas."""
    if question.type != "calculated":
        return question
    index = seed % variant_count(question)
    values = {name: column[index] for name, column in question.variables.items()}
    filled = question.model_copy(update={"variables": {}}).model_copy(deep=True)
    for name in ("text", *_FEEDBACKS):
        setattr(filled, name, _fill(getattr(filled, name), values))
    filled.hints = [_fill(hint, values) for hint in filled.hints]
    for part in filled.parts:
        filled.type = _FILLED_TYPES.get(part.kind, "numerical")
        for answer in part.answers:
            answer.feedback = _fill(answer.feedback, values, answer)
            if part.picked:
                answer.text = _fill(answer.text, values, answer)
            elif answer.text != ANYTHING:
                answer.text = write_number(_value(answer.text, values))
    return filled


def rounded(value: float, answer: Answer) -> str:
    """A calculated value to the decimals or figures that its author asked for."""
    if not answer.significant:
        return f"{round_half_up(value, answer.digits) + 0.0:.{answer.digits}f}"
    places = max(answer.digits, 1) - 1 - (math.floor(math.log10(abs(value))) if value else 0)
    value = round_half_up(value, places)
    return f"{value:.{max(places, 0)}f}" if 1e-4 < abs(value) < 1e15 else f"{value:.14g}"


def _value(text: str, values: Mapping[str, float]) -> float:
    try:
        formula = parse_formula(text)
    except BadFormula as error:
        raise BadFormula(
            _("The formula {text} cannot be read: {error}.").format(text=text[:80], error=error)
        ) from None
    if unknown := formula.variables - values.keys():
        raise BadFormula(_("The variable {name} has no values.").format(name=f"{{{min(unknown)}}}"))
    if math.isnan(value := formula.value(values)):
        given = ", ".join(f"{name} = {write_number(x)}" for name, x in values.items())
        raise BadFormula(
            _("The formula {text} has no result for {given}.").format(
                text=text[:80], given=given or _("any values")
            )
        )
    return value


def _fill(rich: str, values: Mapping[str, float], answer: Answer | None = None) -> str:
    def number(field: re.Match[str]) -> str:
        if field[2]:
            return f"{values[field[2]]:.14g}" if field[2] in values else field[0]
        value = _value(field[1].replace("&nbsp;", " "), values)
        return rounded(value, answer) if answer else f"{value:.14g}"

    return _FIELD.sub(number, rich)

"""Marking an answer at once. Readers put each LMS's rules into the question's credits."""

from dataclasses import dataclass

from foke_core.assessment.typed import match_typed, within
from foke_core.content.formula import BadFormula
from foke_core.content.numbers import BadNumber, read_number
from foke_core.content.question import ANYTHING, FULL, Answer, Part, Question, Response
from foke_core.content.richtext import from_plain
from foke_core.content.translation import gettext as _
from foke_core.content.variants import rounded, variant

MAX_ENTRY = 500


class Unanswered(ValueError):
    """A blank or unreadable entry, which is not a wrong answer. The message is for the student."""


@dataclass(frozen=True)
class Marked:
    score: float  # from 0 to 1
    feedback: list[str]  # rich text: on the answers given, on the outcome, then the general one
    given: str  # plain text
    right_answer: str  # rich text


def mark(question: Question, response: Response, seed: int) -> Marked:
    """Mark a response to the question as it was shown with this seed."""
    if not question.answerable:
        raise Unanswered(_("This question is answered as homework."))
    shown = variant(question, seed)
    padded = [*response, *[[]] * len(shown.parts)][: len(shown.parts)]
    entries = [[text.strip() for text in entry if text.strip()] for entry in padded]
    if not any(entries):
        picked = all(part.picked for part in shown.parts)
        raise Unanswered(_("Choose an answer first.") if picked else _("Enter an answer first."))

    earned, feedback, given = 0.0, [], []
    used: list[str] = []
    for part, entry in zip(shown.parts, entries, strict=True):
        matched = _matched(part, entry)
        if shown.no_repeats:
            matched = [answer for answer in matched if answer.text.lower() not in used]
            used += [answer.text.lower() for answer in matched]
        credit = sum(answer.credit for answer in matched)
        credit = 1 if credit >= FULL else max(credit, 0) if part.kind == "many" else credit
        earned += credit * part.weight
        feedback += [answer.feedback for answer in matched]
        feedback.append(part.feedback if credit < 1 else "")
        given.append([part.written(a) for a in matched] if part.picked else entry)

    score = max(earned / sum(part.weight for part in shown.parts), 0.0)
    if shown.all_or_nothing and score < 1:
        score = 0.0
    outcome = {1.0: shown.right_feedback, 0.0: shown.wrong_feedback}
    feedback += [outcome.get(score, shown.partial_feedback), shown.feedback]
    return Marked(
        score=score,
        feedback=list(dict.fromkeys(filter(None, feedback))),
        given=shown.summary(given),
        right_answer=_right_answer(shown, question.type),
    )


def _matched(part: Part, entry: list[str]) -> list[Answer]:
    if not entry:
        return []
    if len(entry) > 1 and part.kind != "many":
        raise Unanswered(_("Give only one answer."))
    if part.picked:
        chosen = [answer for index, answer in enumerate(part.answers) if str(index) in entry]
        if len(chosen) != len(set(entry)):
            raise Unanswered(_("Choose from the answers shown."))
        return chosen
    if len(entry[0]) > MAX_ENTRY:
        raise Unanswered(_("Keep your answer under {most} characters.").format(most=MAX_ENTRY))
    try:
        found = match_typed(part, entry[0])
    except BadNumber as error:
        raise Unanswered(str(error)) from None
    except BadFormula as error:
        raise Unanswered(_("Your answer cannot be read: {error}.").format(error=error)) from None
    return [found] if found else []


def _right_answer(question: Question, kind: str) -> str:
    if kind == "true-false":  # whose choices are FOKE's words, not the author's
        return _("True") if question.parts[0].answers[0] in question.right[0] else _("False")
    rows = []
    for part, answers in zip(question.parts, question.right, strict=True):
        right = [_shown(part, answer, kind == "calculated") for answer in answers]
        row = right[0] if len(right) == 1 else _listed("ul", right)
        rows.append(f"{_inline(part.label)} → {row}" if part.label else row)
    if len(rows) == 1:
        return rows[0]
    return _listed("ul" if question.type == "matching" else "ol", rows)


def _shown(part: Part, answer: Answer, calculated: bool) -> str:
    if part.picked:
        return _inline(answer.text)
    if calculated and answer.text != ANYTHING:
        # An author's rounding can fall outside the tolerance; never show what would be refused.
        for digits in range(answer.digits, 17):
            text = rounded(read_number(answer.text), answer.model_copy(update={"digits": digits}))
            if within(answer, float(text)):
                answer = answer.model_copy(update={"text": text})
                break
    return from_plain(part.written(answer))


def _inline(rich: str) -> str:
    whole = rich.startswith("<p>") and rich.endswith("</p>") and rich.count("<p>") == 1
    return rich[3:-4] if whole else rich


def _listed(tag: str, rows: list[str]) -> str:
    return f"<{tag}>{''.join(f'<li>{row}</li>' for row in rows)}</{tag}>"

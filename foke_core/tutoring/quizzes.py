"""Recognising a question that may be on a quiz, by its wording alone. No key comes here."""

import re
from collections.abc import Sequence

from foke_core.language.current import in_course_language
from foke_core.language.encoder import Encoder
from foke_core.language.relevance import Relevance
from foke_core.language.tokens import keywords
from foke_core.language.vectors import best_first
from foke_core.tutoring.claims import Statement
from foke_core.tutoring.values import GradedWork, Turn

SHORTLIST = 5  # by wording, so that a large bank need not be encoded
SAME_QUESTION = 0.8  # a cosine
PASTED = 0.8  # the share of a question's words and numbers
TELLING = 5  # fewer words than this can all be in a request by chance
# Any rewording keeps a problem's figures.
SAME_SUBJECT = 0.4  # a cosine, which is enough if the figures are the same
SAME_IDEA = 0.7  # a cosine, for a question and a request that have no figures to tell them apart

_FIGURE = re.compile(r"(?P<grouped>[1-9]\d{0,2}(?:,\d{3})+(?!\d))|\d+\.\d+|(?<!,)0,\d+|\d+")
_SMALL = frozenset(map(str, range(13)))  # which any two formulas may share


class Quizzes:
    def __init__(self, questions: Sequence[str]) -> None:
        self._questions = [one for one in dict.fromkeys(questions) if keywords(one)]
        self._figures = {one: _figures(one) for one in self._questions}
        self._relevance = Relevance(self._questions) if self._questions else None

    @in_course_language
    def asked(self, question: str, earlier: Sequence[Turn], encoder: Encoder) -> list[GradedWork]:
        """Those that a request states, alone or with the turns before it.

        Stricter than the test for homework, since a bank has a question near to everything.
        """
        if self._relevance is None:
            return []
        refused = [turn.question for turn in earlier if turn.finding.outcome == "graded"]
        joined = "\n".join([*(turn.question for turn in earlier), question])
        found = []
        for text in dict.fromkeys([question, joined, *refused[:1], *refused[-1:]]):
            near = [
                self._questions[n] for n in best_first(self._relevance.scores(text))[:SHORTLIST]
            ]
            given = _figures(text)
            alike = [one for one, own in self._figures.items() if _same_figures(own, given)]
            near += alike[: 2 * SHORTLIST]
            wanted, *vectors = encoder.encode([text, *near])
            pairs = zip(near, vectors, strict=True)
            stated = [one for one, vector in pairs if _states(text, one, vector @ wanted)]
            # The request is one more wording of it, which the reply could not tell by itself.
            found += [*stated, text] if stated and text == question else stated
        return [GradedWork(prompt=one) for one in dict.fromkeys(found)]


def _states(request: str, question: str, cosine: float) -> bool:
    numbers, given = Statement(question).numbers, Statement(request).numbers
    wanted = {*keywords(question), *numbers}
    shared = wanted & {*keywords(request), *given}
    if len(wanted) >= TELLING and len(shared) >= PASTED * len(wanted):
        return True
    own, asked = _figures(question), _figures(request)
    # With a formula of its own it is another problem, whatever figures the two have in common.
    formulas = Statement(request).formulas
    fits = not formulas or any(one in Statement(question).tight for one in formulas)
    if _same_figures(own, asked) and fits and cosine >= SAME_SUBJECT:
        return True
    if not asked and len(own) <= 1 and cosine >= SAME_IDEA:
        return True
    # With other numbers it is another problem.
    return cosine >= SAME_QUESTION and 2 * len(numbers & given) >= len(numbers)


def _figures(text: str) -> set[str]:
    return {one[0].replace(",", "" if one["grouped"] else ".") for one in _FIGURE.finditer(text)}


def _same_figures(question: set[str], request: set[str]) -> bool:
    shared = question & request
    most = 2 * len(shared) >= len(question) and 3 * len(shared) >= 2 * len(request)
    return most and len(shared) >= 2 and not shared <= _SMALL

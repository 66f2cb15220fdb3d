"""Recognising a question that may be on a quiz, by its wording alone. No key comes here."""

from collections.abc import Sequence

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


class Quizzes:
    def __init__(self, questions: Sequence[str]) -> None:
        self._questions = [one for one in dict.fromkeys(questions) if keywords(one)]
        self._relevance = Relevance(self._questions) if self._questions else None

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
            wanted, *vectors = encoder.encode([text, *near])
            pairs = zip(near, vectors, strict=True)
            found += [one for one, vector in pairs if _states(text, one, vector @ wanted)]
        return [GradedWork(prompt=one) for one in dict.fromkeys(found)]


def _states(request: str, question: str, cosine: float) -> bool:
    numbers, given = Statement(question).numbers, Statement(request).numbers
    wanted = {*keywords(question), *numbers}
    shared = wanted & {*keywords(request), *given}
    if len(wanted) >= TELLING and len(shared) >= PASTED * len(wanted):
        return True
    # With other numbers it is another problem.
    return cosine >= SAME_QUESTION and 2 * len(numbers & given) >= len(numbers)

"""Questions that are not about the lessons alone: on a piece of feedback, or on further courses."""

import re
from collections.abc import Sequence

import numpy as np

from foke_core.content.translation import gettext as _
from foke_core.forest.search import PassageIndex
from foke_core.language.current import in_course_language
from foke_core.language.tokens import keywords, sentences
from foke_core.tutoring.finding import NEARLY_AS_GOOD, RELATED, find_reply, follows_up
from foke_core.tutoring.quotes import LONGEST
from foke_core.tutoring.values import FEEDBACK, Finding, GradedWork, Quote, Turn

SUGGESTED = 3

_ON_FEEDBACK = re.compile(
    r"\b(?:feedback|comment|mark|grade|score|point|improv|wrong|miss"
    r"|comentari|nota\b|calificaci|punt[ou]|mejor|mal\b|falt)|反馈|评语|分数|改进",
    re.IGNORECASE,
)
_ON_COURSES = re.compile(
    r"\b(?:which|what|any|further|other|next|recommend|suggest)\b.{0,20}?"
    r"(?<!this )(?<!the )(?<!of )(?<!our )\b(?:courses?|electives?)\b"
    r"|\bprerequisites? (?:for|of)\b"
    r"|\b(?:qu[eé]|cu[aá]les|otr[oa]s|recomi?end\w+)(?: \w+)?"
    r"(?<! este)(?<! el)(?<! del)(?<! esta)(?<! la) "
    r"(?:cursos?|asignaturas?|optativas?)\b|\brequisitos? previos? (?:de|para)\b",
    re.IGNORECASE,
)
_WISHING = re.compile(
    r"\b(?:courses?|electives?|take|next|further|should|recommend|suggest|want|would|like|become|"
    r"work in|learn|study|goal|suits?|prerequisites?|"
    r"cursos?|asignaturas?|optativas?|qu[eé]|cu[aá]les|debo|quiero|tomar|para|ser|"
    r"which|what|i|to|this|after|my|me|for|an?)\b[:?]?",
    re.IGNORECASE,
)


def about_feedback(
    index: PassageIndex,
    question: str,
    feedback: str,
    earlier: Sequence[Turn],
    work: Sequence[GradedWork],
) -> Finding:
    """The lines of the feedback that the question is about, and the lesson behind them."""
    finding = find_reply(index, question, earlier, work)
    if finding.outcome == "graded" or not (lines := sentences(feedback)[:60]):
        return finding
    asked, *vectors = index.encoder.encode([question, *lines])
    likeness = np.array(vectors) @ asked
    if likeness.max() >= RELATED:
        lines = [line for line, like in zip(lines, likeness, strict=True) if like >= RELATED]
    elif not (_ON_FEEDBACK.search(question) or follows_up(index, question)):
        return finding
    text = "\n".join(lines)[: 2 * LONGEST]
    if not finding.quotes:
        finding = find_reply(index, text, (), work)
    own = Quote(lesson=FEEDBACK, title=_("Your feedback"), section=0, heading="", text=text)
    outcome = "found" if finding.outcome in ("uncovered", "method") else finding.outcome
    changes = {"outcome": outcome, "quotes": [own, *finding.quotes[:1]], "subject": question}
    return finding.model_copy(update=changes)


def asks_for_courses(question: str) -> bool:
    return bool(_ON_COURSES.search(question))


@in_course_language
def courses_for(index: PassageIndex, question: str, known_goal: str) -> list[tuple[str, int]]:
    """Documents and sections of a catalogue. `known_goal` stands in if the question names none."""
    goal = " ".join(_WISHING.sub(" ", question).split())
    found = index.search(goal if keywords(goal) else known_goal, 4 * SUGGESTED)
    if found.nearest < RELATED:
        return []
    least = NEARLY_AS_GOOD * found.passages[0][1]
    places = ((p.lesson, p.section) for p, score in found.passages if score >= least)
    return list(dict.fromkeys(places))

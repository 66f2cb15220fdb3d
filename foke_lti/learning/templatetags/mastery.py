from collections import Counter

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop

from foke_core.content.question import Question
from foke_core.tracing.mastery import Level
from foke_lti.courses.access import students_of
from foke_lti.courses.models import QuestionVersion, Visit
from foke_lti.courses.rendering import render
from foke_lti.learning.excerpts import excerpt
from foke_lti.learning.models import Evidence
from foke_lti.learning.practice import NOT_YET

register = template.Library()

WORDS = {
    Level.STRONG: gettext_noop("Strong"),
    Level.LEARNING: gettext_noop("Getting there"),
    Level.WEAK: gettext_noop("Needs work"),
    Level.UNSURE: gettext_noop("Too few answers"),
}
OWN = [
    gettext_noop("Practice"),
    gettext_noop("Practice, trying again"),
    gettext_noop("Opening check"),
]
TONES = {Level.STRONG: "good", Level.LEARNING: "warn", Level.WEAK: "bad", Level.UNSURE: "unsure"}
SIGNS = {Level.STRONG: "✓", Level.LEARNING: "", Level.WEAK: "!", Level.UNSURE: "?"}


@register.filter
def words(level: Level) -> str:
    return gettext(WORDS[level])


@register.filter
def tone(level: Level) -> str:
    return TONES[level]


@register.filter
def sign(level: Level) -> str:
    """For a cell too small for words, since colour alone must not tell the level."""
    return SIGNS[level]


@register.inclusion_tag("learning/class/simulated.html")
def simulated(visit: Visit) -> dict[str, int]:
    return {"count": students_of(visit).filter(is_simulated=True).count()}


@register.inclusion_tag("learning/split.html")
def split(levels: Counter[str], size: int) -> dict[str, object]:
    """A bar of the whole class, divided by level."""
    parts, start = [], 0
    for level in (Level.STRONG, Level.LEARNING, Level.WEAK):
        parts.append({"tone": TONES[level], "start": start, "width": levels[level]})
        start += levels[level]
    return {"parts": parts, "size": size}


@register.filter
def activity(evidence: Evidence) -> str:
    """FOKE's own activities are stored under their English names."""
    return (
        gettext(evidence.activity)
        if evidence.activity in OWN
        else evidence.activity or gettext("Course work")
    )


@register.filter
def answer_to(given: str, version: QuestionVersion) -> str:
    """An answer that is FOKE's words, not the student's or the author's, is stored in English."""
    own = given in ("True", "False") and version.question_content.type == "true-false"
    return gettext(given) if own or given == NOT_YET else given


@register.filter
def opening(question: Question, length: int) -> SafeString:
    """The start of a question, on one line, with its formulas and code."""
    return render(excerpt(question, length))

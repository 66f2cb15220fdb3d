from collections import Counter

from django import template

from foke_core.tracing.mastery import Level
from foke_lti.courses.access import students_of
from foke_lti.courses.models import Visit

register = template.Library()

WORDS = {
    Level.STRONG: "Strong",
    Level.LEARNING: "Getting there",
    Level.WEAK: "Needs work",
    Level.UNSURE: "Too few answers",
}
TONES = {Level.STRONG: "good", Level.LEARNING: "warn", Level.WEAK: "bad", Level.UNSURE: "unsure"}
SIGNS = {Level.STRONG: "✓", Level.LEARNING: "", Level.WEAK: "!", Level.UNSURE: "?"}


@register.filter
def words(level: Level) -> str:
    return WORDS[level]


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

from collections import Counter

from django import template

from foke_core.tracing.mastery import Level

register = template.Library()

WORDS = {
    Level.STRONG: "Strong",
    Level.LEARNING: "Getting there",
    Level.WEAK: "Needs work",
    Level.UNSURE: "Too few answers",
}
TONES = {Level.STRONG: "good", Level.LEARNING: "warn", Level.WEAK: "bad", Level.UNSURE: "unsure"}


@register.filter
def words(level: Level) -> str:
    return WORDS[level]


@register.filter
def tone(level: Level) -> str:
    return TONES[level]


@register.inclusion_tag("learning/split.html")
def split(levels: Counter[str], size: int) -> dict[str, object]:
    """A bar of the whole class, divided by level."""
    parts, start = [], 0
    for level in (Level.STRONG, Level.LEARNING, Level.WEAK):
        parts.append({"tone": TONES[level], "start": start, "width": levels[level]})
        start += levels[level]
    return {"parts": parts, "size": size}

"""Sentences that are kept as a template and values, so that each reader gets their own language.

A student and the teacher who checks their feedback need not share one. Import `phrase` as `_`,
which marks its template for the catalogue, and join sentences with `+`.
"""

from collections.abc import Callable
from typing import NamedTuple

from foke_core.content.translation import gettext, gettext_noop

QUOTED = gettext_noop("“{words}”")


class Phrase(NamedTuple):
    template: str
    values: dict[str, str | list[str]]  # a list's items are quoted


Phrases = tuple[Phrase, ...]


def phrase(template: str, /, **values: str | int | list[str]) -> Phrases:
    kept = {name: one if isinstance(one, list) else str(one) for name, one in values.items()}
    return (Phrase(template, kept),)


def verbatim(text: str) -> Phrases:
    """Text that is not FOKE's own."""
    return (Phrase("{text}", {"text": text}),) if text else ()


def worded(phrases: Phrases, translate: Callable[[str], str] = gettext) -> str:
    """In the reader's language."""

    def sentence(template: str, values: dict[str, str | list[str]]) -> str:
        shown = {
            name: one
            if isinstance(one, str)
            else ", ".join(translate(QUOTED).format(words=item) for item in one)
            for name, one in values.items()
        }
        return translate(template).format(**shown) if shown else translate(template)

    return " ".join(sentence(*one) for one in phrases)


def in_english(phrases: Phrases) -> str:
    return worded(phrases, str)

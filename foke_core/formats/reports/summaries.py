"""The one-line summaries in which Moodle reports a question and a student's answer to it."""

import html
import re
from collections.abc import Callable
from functools import lru_cache

from foke_core.content.question import GAP, Part, Question, Response
from foke_core.content.results import Item
from foke_core.content.richtext import plain_text

_CHOICES = re.compile(r"(?:\n|\s\s): ")
_DROPDOWN = re.compile(r"\{[^{};]*(?:; [^{};]*)+\}")
_PART = re.compile(r"(?:^|; )parte? \d+: ?")
_IMAGE = re.compile(r'<img (?:[a-z]+="[^"]*" )*?alt="([^"]+)"(?: [a-z]+="[^"]*")*>')
# What a spreadsheet leaves of an answer that it took for a date (1/2) or a formula (-x).
_SPOILT = re.compile(r"\d{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d{2}|#[A-Z/0]{3,6}[?!]")
# Maths delimiters vary with the export, and Moodle writes gaps and italics with underscores.
_DECORATION = re.compile(r"\\[()\[\]]|\$\$|[\s_]")
# A number, or the placeholder or formula that gives one. Braces around it may be TeX's.
_VALUE = re.compile(r"\{*(?:\{=(?:[^{}]|\{[^{}]*\})*\}|\{[A-Za-z]\w*\}|-?\d+(?:[.,]\d+)*)\}*")


def summarised_item(label: str, summary: str) -> Item:
    """The question's wording, apart from its choices, which each student saw in another order."""
    if is_blank_summary(summary):
        return Item(label)
    text, listed = summary, ""
    if choices := _CHOICES.search(summary):
        text, listed = summary[: choices.start()], summary[choices.end() :]
    elif "} -> {" in summary:
        # Formulas have braces too, but no space before them.
        text = re.split(r"\s\{", summary, maxsplit=1)[0]
    text = " ".join(_DROPDOWN.sub("_____", text).split())
    shown = sorted(" ".join(choice.split()) for choice in listed.split("; ") if choice)
    return Item(label, text, tuple(shown))


def is_blank_summary(summary: str) -> bool:
    return _PART.sub("", summary).strip() in ("", "-")


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """What is left of a text however an LMS turned it into plain words."""
    return _DECORATION.sub("", text).casefold()


def words_of(rich: str) -> str:
    """Rich text as Moodle would summarise it, with each picture's description."""
    return plain_text(_IMAGE.sub(lambda image: f"[{html.escape(html.unescape(image[1]))}]", rich))


def wording(question: Question) -> str:
    return words_of(GAP.sub("", question.text) if question.type == "cloze" else question.text)


Likeness = tuple[str, tuple[str, ...]]


def likeness(text: str, choices: list[str], *, varies: bool) -> Likeness:
    """What is the same for everyone who is shown a question, from its rich text and choices."""
    words = words_of(text)
    if varies:
        return comparable(_VALUE.sub("#", words)), ()
    return comparable(words), tuple(sorted(comparable(words_of(choice)) for choice in choices))


def response_from(question: Question, summary: str) -> Response | None:
    """What the student entered, or None unless the summary can be read in exactly one way."""
    parts = question.parts
    if not parts or question.variables:  # a report does not say which numbers were shown
        return None
    if _SPOILT.fullmatch(summary):
        return None
    entries: list[list[str] | None]
    if question.type == "matching":
        return _pairs(parts, summary)
    if question.type == "cloze":
        given = _PART.split(summary)[1:] or re.findall(r"\{([^{}]*)\}", summary)
        if len(given) != len(parts):
            return None
        entries = [_entry(part, text.strip()) for part, text in zip(parts, given, strict=True)]
    else:
        entries = [_entry(parts[0], summary)]
    known = [entry for entry in entries if entry is not None]
    return known if len(known) == len(parts) else None


def _entry(part: Part, text: str) -> list[str] | None:
    if not text or not part.picked:
        return [text] if text else []
    choices = [words_of(answer.text) for answer in part.answers]
    if sorted(choices) == ["False", "True"]:  # which a report has in its own language
        text = {"Verdadero": "True", "Falso": "False"}.get(text, text)
    picked = [
        _only(choices, piece) for piece in (text.split("; ") if part.kind == "many" else [text])
    ]
    return [str(index) for index in picked] if None not in picked else None


def _pairs(parts: list[Part], summary: str) -> Response | None:
    response: Response = [[] for _ in parts]
    labels = [words_of(part.label) for part in parts]
    for pair in summary.split("; "):
        label, _, choice = pair.partition(" -> ")
        row = _only(labels, label)
        entry = None if row is None or not choice else _entry(parts[row], choice)
        if row is None or entry is None:
            return None
        response[row] = entry
    return response


def _only(texts: list[str], wanted: str) -> int | None:
    """Where the text is in the list: exactly as written, or failing that, loosely."""
    forms: list[Callable[[str], str]] = [str.strip, comparable]
    for form in forms:
        if places := [index for index, text in enumerate(texts) if form(text) == form(wanted)]:
            return places[0] if len(places) == 1 else None
    return None

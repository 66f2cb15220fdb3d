"""From a tree of HTML to a document: its sections, title and resources."""

import html
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, Literal

import lxml.html

from foke_core.content.document import Document, Section
from foke_core.content.errors import BadFile
from foke_core.content.richtext import clean, plain_text
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.lessons.resources import find_resources

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# A heading inside one of these belongs to it, and does not start a section.
_KEPT_WHOLE = {"blockquote", "table", "ul", "ol", "figure", "details", "pre"}
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def check_length(length: int) -> None:
    if length > limits.LESSON_BYTES:
        size = limits.megabytes(limits.LESSON_BYTES)
        raise BadFile(
            _("It has more than {size} of text. Split it into several lessons.").format(size=size)
        )


def cut_at_headings(body: Any) -> list[Section]:
    parts: list[tuple[str, int, list[str]]] = [("", 1, [])]
    for block in _blocks(body):
        if isinstance(block, str):
            parts[-1][2].append(html.escape(block, quote=False))
        elif block.tag in _HEADINGS and (words := plain_text(clean(_markup(block)))):
            parts.append((" ".join(words.split()), int(block.tag[1]), []))
        else:
            parts[-1][2].append(_markup(block))
    return [
        Section(heading=heading, level=level, html=clean("".join(blocks)))
        for heading, level, blocks in parts
    ]


def make_document(
    name: str,
    title: str,
    sections: list[Section],
    page_unit: Literal["page", "slide"] = "page",
) -> Document:
    sections = [s for s in sections if s.heading or s.text or "<img" in s.html]
    if not any(section.heading or section.text for section in sections):
        raise BadFile(_("It has no text. If it is a scan or a picture, upload a copy with text."))
    stem = re.sub(r"[_-]+", " ", PurePosixPath(name).stem)
    title = title or stem[:1].upper() + stem[1:]
    return Document(
        name=name,
        title=" ".join(printable(title).split())[:200],
        sections=sections,
        resources=find_resources(sections),
        page_unit=page_unit,
    )


def _blocks(element: Any) -> Iterator[Any]:
    """The element's text and children, without the wrappers that hold headings."""
    yield element.text or ""
    for child in element:
        wraps = child.tag not in _KEPT_WHOLE and child.tag not in _HEADINGS
        if wraps and next(child.iterdescendants(*_HEADINGS), None) is not None:
            yield from _blocks(child)
        else:
            yield child
        yield child.tail or ""


def _markup(element: Any) -> str:
    return lxml.html.tostring(element, encoding="unicode", with_tail=False)

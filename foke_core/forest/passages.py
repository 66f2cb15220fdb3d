"""Lessons cut into pieces that are short enough to encode whole and to quote."""

import math
import re
from collections.abc import Iterable

from pydantic import BaseModel

from foke_core.content.document import Document
from foke_core.language.scripts import WORD

PASSAGE_WORDS = 120

_STOP = re.compile(r"\n|(?:[.?!]|[。？！][”」）]?)\s*$")


class Passage(BaseModel):
    lesson: str  # a document's name
    section: int  # an index into its sections
    heading: str  # the section's, or else the lesson's title
    text: str

    @property
    def headed_text(self) -> str:
        """What is encoded: a passage often leaves its subject to the heading."""
        return f"{self.heading}. {self.text}"


def passages_of(documents: Iterable[Document]) -> list[Passage]:
    return [
        Passage(
            lesson=document.name,
            section=number,
            heading=section.heading or document.title,
            text=text,
        )
        for document in documents
        for number, section in enumerate(document.sections)
        for text in _pieces(section.text)
    ]


def _pieces(text: str) -> list[str]:
    """Pieces of about equal length, cut at the end of a sentence or line where one is near."""
    words = WORD.findall(text)
    if not words:
        return []
    size = len(words) / math.ceil(len(words) / PASSAGE_WORDS)
    pieces: list[list[str]] = [[]]
    for word in words:
        pieces[-1].append(word)
        if len(pieces[-1]) >= (size if _STOP.search(word) else 1.4 * PASSAGE_WORDS):
            pieces.append([])
    return ["".join(piece).strip() for piece in pieces if piece]

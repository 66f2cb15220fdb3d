"""An essay as its checks see it: the student's own sentences, by paragraph."""

import re
from dataclasses import dataclass
from typing import Literal

from foke_core.assessment.english import is_english
from foke_core.assessment.padding import own, said, tokens
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.values import Note, Reading, Slip

QUOTED = 220  # characters


@dataclass(frozen=True)
class Line:
    start: int
    end: int
    text: str
    words: tuple[str, ...]

    def has(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})(?!\w)", self.text, re.IGNORECASE)


class Draft:
    def __init__(self, text: str, prompt: str, reading: Reading) -> None:
        self.text, self.prompt, self.slips = text, prompt, reading.slips
        self.uncommon = set(reading.terms)
        self.lines = [
            Line(one.start, one.end, said(text, one), tuple(tokens(said(text, one))))
            for one in own(reading.sentences)
        ]
        self.words = [word for line in self.lines for word in line.words]
        self.english = reading.english
        # Only then can the task's and the rubric's words be compared with the essay's.
        self.all_english = self.english and is_english(prompt)
        gap = r"\n\s*\n" if re.search(r"\n\s*\n", text.strip()) else r"\n"
        self.paragraphs = [[self.lines[0]]]
        for before, line in zip(self.lines, self.lines[1:], strict=False):
            if re.search(gap, text[before.end : line.start]):
                self.paragraphs.append([])
            self.paragraphs[-1].append(line)

    def having(self, pattern: str) -> list[Line]:
        return [line for line in self.lines if line.has(pattern)]

    def is_clean(self, line: Line) -> bool:
        """Fit to be held up as good writing."""
        whole = line.text[0].isupper() and line.text[-1] in '.!?"”' and 8 <= len(line.words) <= 35
        return (
            whole
            and not line.has("(?-i:i)")
            and not any(line.start <= s.start < line.end for s in self.slips)
        )

    def note(
        self,
        where: Line,
        text: Phrases,
        concept: Phrases,
        kind: Literal["strength", "improve"] = "improve",
    ) -> Note:
        quote = self.text[where.start : where.end]
        if len(quote) > QUOTED:
            quote = quote[:QUOTED].rpartition(" ")[0] or quote[:QUOTED]
        return Note.saying(text, concept, kind=kind, quote=quote)

    def praise(self, where: Line, text: Phrases, concept: Phrases) -> Note:
        return self.note(where, text, concept, "strength")

    def around(self, start: int, end: int, text: Phrases, concept: Phrases) -> Note:
        """Quotes a few words on each side of a place, within its sentence."""
        first = max(line.start for line in self.lines if line.start <= start)
        last = min((line.end for line in self.lines if line.end >= end), default=end)
        before = [word.start() for word in re.compile(r"\S+").finditer(self.text, first, start)]
        after = [word.end() for word in re.compile(r"\S+").finditer(self.text, end, last)]
        quote = self.text[min(before[-5:], default=start) : max(after[:4], default=end)]
        return Note.saying(text, concept, quote=quote)

    def find(self, pattern: str) -> list[re.Match[str]]:
        compiled = re.compile(pattern)
        return [
            m for line in self.lines for m in compiled.finditer(self.text, line.start, line.end)
        ]

    def word(self, slip: Slip) -> str:
        return self.text[slip.start : slip.end]

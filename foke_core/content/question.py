"""One shape for every kind of question: a text, and parts that are each answered and marked."""

from typing import Literal

from pydantic import BaseModel

from foke_core.content.richtext import plain_text

QuestionType = Literal[
    "single-choice",
    "multiple-choice",
    "true-false",
    "short-answer",
    "numerical",
    "algebraic",
    "matching",
    "cloze",
    "calculated",
    "essay",
]

# What a student entered, part by part: the indexes of the answers chosen, or the text typed.
Response = list[list[str]]


class Answer(BaseModel):
    text: str  # rich text for a choice, plain text for what is typed
    credit: float  # the share of the part's marks; negative for a penalty
    feedback: str = ""
    tolerance: float = 0


class Part(BaseModel):
    kind: Literal["one", "many", "dropdown", "text", "number", "algebra"]
    answers: list[Answer]
    label: str = ""  # rich text beside the input, as in matching
    weight: float = 1


class Question(BaseModel):
    key: str  # stays the same when the bank is exported again, so that a revision updates
    name: str
    type: QuestionType
    text: str  # rich text
    parts: list[Part] = []
    feedback: str = ""  # rich text shown after any answer: often the author's worked solution
    category: list[str] = []
    tags: list[str] = []
    points: float = 1

    @property
    def stem(self) -> str:
        """The question as plain text."""
        return plain_text(self.text)

    @property
    def choices(self) -> list[str]:
        """Everything that a student can pick, as plain text."""
        picked = (part for part in self.parts if part.kind in ("one", "many", "dropdown"))
        return list(dict.fromkeys(plain_text(a.text) for part in picked for a in part.answers))

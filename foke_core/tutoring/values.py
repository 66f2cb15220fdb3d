"""What goes into the tutor and what comes out of it."""

from typing import Literal

from pydantic import BaseModel


class GradedWork(BaseModel):
    """Work that a student can still hand in. Only the guard sees it: no model does."""

    title: str = ""
    prompt: str  # the task, as plain text
    answers: list[str] = []  # model answers, reference code, expected values


class Quote(BaseModel):
    lesson: str  # a document's name
    title: str  # the document's
    section: int
    heading: str
    place: str = ""  # such as "slide 12"
    text: str  # empty where the student is only told where to read


class Claim(BaseModel):
    """A sentence of a reply that has passed the checks."""

    text: str
    quote: int  # the index of the quote that supports it


class Finding(BaseModel):
    """All of a reply that needs no LLM."""

    outcome: Literal["found", "graded", "uncovered"]
    quotes: list[Quote] = []
    work: str = ""  # the title of the graded work that the question touches

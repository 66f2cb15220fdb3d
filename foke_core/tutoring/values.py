"""What goes into the tutor and what comes out of it."""

from typing import Literal

from pydantic import BaseModel

from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop

LONGEST_QUESTION = 4000
FEEDBACK = "/feedback"  # in place of a lesson's name, which never begins with a slash
_PLACES = {"slide": gettext_noop("slide {number}"), "page": gettext_noop("page {number}")}


class GradedWork(BaseModel):
    """Work that a student can still hand in. Only the guard sees it: no model does."""

    title: str = ""  # empty while students cannot see it
    prompt: str  # the task, as plain text
    answers: list[str] = []  # model answers, reference code, expected values


class Quote(BaseModel):
    lesson: str  # a document's name
    title: str  # the document's
    section: int
    heading: str
    place: str = ""  # such as "slide 12"
    text: str  # empty where the student is only told where to read

    @property
    def pointer(self) -> "Quote":
        return self.model_copy(update={"text": ""})

    @property
    def label(self) -> str:
        name = self.title if self.heading in ("", self.title) else f"{self.title}: {self.heading}"
        unit, _space, number = self.place.partition(" ")
        return f"{name} ({_(_PLACES[unit]).format(number=number)})" if self.place else name


class Claim(BaseModel):
    """A sentence of a reply that has passed the checks."""

    text: str
    quote: int  # the index of the quote that supports it


_READ_UP = gettext_noop(
    "Read up on this one in the lessons, then ask me about any idea that is unclear."
)
_NOTES = {
    "method": gettext_noop(
        "I do not calculate, since I could get it wrong. Here is how the course does it."
    ),
    "near": gettext_noop(
        "This is close to the graded work “{work}”, so I keep to what the course says, and "
        "leave out anything that would answer it."
    ),
    "graded": gettext_noop(
        "This looks like the graded work “{work}”, so the answer has to be yours. Read up "
        "on it, then ask me about any idea that is unclear."
    ),
    "courses": gettext_noop("These courses in the catalogue are nearest to your goal."),
    "no-courses": gettext_noop(
        "I found no course for that in the catalogue. Say what you would like to learn or become."
    ),
    "uncovered": gettext_noop(
        "The course's open material does not seem to cover this. Try other words, or ask "
        "your teacher."
    ),
}


class Finding(BaseModel):
    """All of a reply that needs no LLM."""

    outcome: Literal["found", "method", "near", "graded", "uncovered", "courses", "no-courses"]
    quotes: list[Quote] = []
    work: str = ""  # the title of the graded work that the question touches
    subject: str = ""  # the question, after those that it follows up
    coverage: float = 0

    @property
    def note(self) -> str:
        if self.outcome in ("near", "graded") and not self.work:
            # Even that there is such work may be a secret.
            return _(_READ_UP) if self.outcome == "graded" else ""
        return _(_NOTES[self.outcome]).format(work=self.work) if self.outcome in _NOTES else ""

    @property
    def may_explain(self) -> bool:
        return self.outcome == "found"

    @property
    def material(self) -> list[str]:
        return [quote.text for quote in self.quotes]


class Turn(BaseModel):
    question: str
    finding: Finding


class Hint(BaseModel):
    text: str  # rich text
    quote: Quote | None = None

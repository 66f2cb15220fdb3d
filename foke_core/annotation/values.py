"""What goes into annotation and what comes out of it."""

from pydantic import BaseModel

from foke_core.language.notation import without_layout


class QuestionText(BaseModel):
    """A question as plain text."""

    id: str
    text: str
    choices: list[str] = []
    answer: str = ""
    solution: str = ""  # the author's worked solution, if there is one
    category: str = ""  # where the author filed it, which is often a lesson's name

    @property
    def wording(self) -> str:
        """What is compared with lessons and with other questions."""
        others = (choice for choice in self.choices if choice != self.answer)
        parts = [self.text, self.answer, *others, self.solution[:600]]
        return without_layout("\n".join(parts)).strip()


class Analysis(BaseModel):
    """What a language model said about a question."""

    steps: list[str]
    skills: list[str]  # in the model's own words, the main one first
    pairs: list[tuple[int, int]] = []  # (index of a step, index of a skill that it uses)


class Tagging(BaseModel):
    id: str  # the question's
    concepts: list[str]  # candidates, best first; empty only when the course has no concepts
    confidence: float  # the chance that the first is right
    tag_count: int = 1
    llm_counted: bool = False  # a language model read it, and its word was trusted

    @property
    def tags(self) -> list[str]:
        """The concepts to tag the question with. The other candidates are offered in review."""
        return self.concepts[: self.tag_count]

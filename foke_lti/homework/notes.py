"""Feedback as it is stored and shown. It has no mark, and nothing that a student may not see."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from pydantic import BaseModel

from foke_core.assessment.values import OVERALL, Note
from foke_lti.courses.digests import digest

STEPS = {
    "understanding": gettext_lazy("Understanding"),
    "design": pgettext_lazy("of a program", "Design"),
    "debugging": gettext_lazy("Debugging"),
}


class Place(BaseModel):
    lesson: int
    section: int
    heading: str


class Remark(Note):
    @property
    def key(self) -> str:
        return digest(f"{self.line} {self.quote} {self.text}")[:12]

    @property
    def topic(self) -> str:
        return self.concept and _(self.concept)


class Block(BaseModel):
    """On one criterion."""

    criterion: str
    notes: list[Remark]
    study: list[Place] = []
    by_llm: bool = False

    @property
    def title(self) -> str:
        name = self.criterion
        return "" if name == OVERALL else str(STEPS.get(name) or name[:1].upper() + name[1:])

    @property
    def needs_work(self) -> bool:
        return any(note.kind == "improve" for note in self.notes)


def blocks_of(stored: list[dict] | None) -> list[Block]:
    return [Block.model_validate(each) for each in stored or []]


def dumped(blocks: Iterable[Block]) -> list[dict]:
    return [block.model_dump(mode="json", exclude_defaults=True) for block in blocks]


def keeping(blocks: Iterable[Block], keep: Callable[[Block, Remark], bool]) -> list[Block]:
    kept = (
        block.model_copy(update={"notes": [note for note in block.notes if keep(block, note)]})
        for block in blocks
    )
    return [block for block in kept if block.notes]


def lines(blocks: Iterable[Block]) -> list[str]:
    """In the reader's language."""
    return [
        f"{block.title}: {note.plain}" if block.title else note.plain
        for block in blocks
        for note in block.notes
    ]

"""Feedback as it is stored and shown. It has no mark, and nothing that a student may not see."""

from collections.abc import Callable, Iterable

from pydantic import BaseModel

from foke_core.assessment.values import OVERALL, Note
from foke_lti.courses.digests import digest


class Place(BaseModel):
    lesson: int
    section: int
    heading: str


class Remark(Note):
    @property
    def key(self) -> str:
        return digest(self)[:12]

    @property
    def plain(self) -> str:
        at = f"Line {self.line}: " if self.line else f"“{self.quote}” " if self.quote else ""
        return at + self.text


class Block(BaseModel):
    """On one criterion."""

    criterion: str
    notes: list[Remark]
    study: list[Place] = []
    by_llm: bool = False

    @property
    def title(self) -> str:
        name = self.criterion
        return "" if name == OVERALL else name[:1].upper() + name[1:]

    @property
    def needs_work(self) -> bool:
        return any(note.kind == "improve" for note in self.notes)


def blocks_of(stored: list[dict] | None) -> list[Block]:
    return [Block.model_validate(each) for each in stored or []]


def dumped(blocks: Iterable[Block]) -> list[dict]:
    return [block.model_dump(exclude_defaults=True) for block in blocks]


def keeping(blocks: Iterable[Block], keep: Callable[[Block, Remark], bool]) -> list[Block]:
    kept = (
        block.model_copy(update={"notes": [note for note in block.notes if keep(block, note)]})
        for block in blocks
    )
    return [block for block in kept if block.notes]


def lines(blocks: Iterable[Block]) -> list[str]:
    return [
        f"{block.title}: {note.plain}" if block.title else note.plain
        for block in blocks
        for note in block.notes
    ]

"""What a reader found in a file."""

from dataclasses import dataclass, field

from foke_core.content.document import Document
from foke_core.content.question import Question


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass
class Contents:
    documents: list[Document] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)  # by their source in rich text

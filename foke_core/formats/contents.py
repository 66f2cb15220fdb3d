"""What a reader found in a file."""

from collections import Counter
from dataclasses import dataclass, field

from foke_core.content.document import Document
from foke_core.content.question import Question
from foke_core.content.results import Report
from foke_core.content.richtext import image_source
from foke_core.content.rubric import Rubric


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
    reports: list[Report] = field(default_factory=list)
    rubrics: list[Rubric] = field(default_factory=list)

    def add_image(self, data: bytes) -> str:
        """Keep an image, and return its source for rich text."""
        source = image_source(data)
        self.images[source] = data
        return source

    def number_namesakes(self) -> None:
        """A course knows lessons and rubrics by name, so one must not replace another."""
        groups: list[list[Document] | list[Rubric]] = [self.documents, self.rubrics]
        for group in groups:
            seen: Counter[str] = Counter()
            for named in group:
                name = named.name
                while seen[named.name]:
                    seen[name] += 1
                    named.name = f"{name} ({seen[name]})"
                seen[named.name] += 1

    def extend(self, other: "Contents") -> None:
        self.documents += other.documents
        self.questions += other.questions
        self.skipped += other.skipped
        self.images |= other.images
        self.reports += other.reports
        self.rubrics += other.rubrics

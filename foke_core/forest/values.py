"""The knowledge forest: one tree of concepts for each lesson, and the links among them."""

from typing import Literal

from pydantic import BaseModel


class Source(BaseModel):
    lesson: str  # a document's name
    section: int  # an index into its sections


class Attachment(BaseModel):
    """A resource within a lesson, or a whole worksheet."""

    lesson: str
    kind: Literal["figure", "example", "video", "worksheet"]
    title: str
    section: int = 0
    address: str = ""


class Concept(BaseModel):
    id: str  # stays the same when its lesson is revised or others are added
    name: str
    parent: str | None = None  # the concept that this is part of; None for a tree's root
    definition: str = ""
    sources: list[Source] = []
    resources: list[Attachment] = []


class Prerequisite(BaseModel):
    before: str
    after: str
    confidence: float
    reason: str


class Related(BaseModel):
    """Two concepts on a like subject. The link has no direction."""

    first: str
    second: str
    similarity: float


class Forest(BaseModel):
    concepts: list[Concept] = []  # in teaching order, each after its parent
    prerequisites: list[Prerequisite] = []  # between concept ids; acyclic
    lesson_prerequisites: list[Prerequisite] = []  # between lesson names; acyclic
    related: list[Related] = []
    versions: dict[str, str] = {}  # a digest of each lesson that it was built from

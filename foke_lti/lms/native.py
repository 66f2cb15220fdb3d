"""An LMS course's own activities, work and files, as every connector reports them."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, Protocol

from pydantic import BaseModel

from foke_core.formats.reports.summaries import Likeness, likeness

# Seconds to connect, and to wait: an LMS takes long to compose a large course's gradebook.
TIMEOUT = (5.0, 180.0)
LONGEST_ANSWER = 5000
LESSON_SUFFIXES = (".pdf", ".pptx", ".docx", ".md", ".txt", ".html", ".htm")
# Stamps of work that is to be read again, and of work that its student may not see.
STALE, HIDDEN = "", "hidden"

Pair = tuple[str, str]  # the LMS's ids of an activity and of a student


def stamp_of(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Activity:
    """One that the LMS shows to students."""

    id: str
    title: str
    text: str = ""  # rich text
    url: str = ""
    restricted: bool = False  # not every student can open it now
    terms: str = ""  # a stamp of the settings that bear on everyone's work
    by_tool: bool = False  # its marks may be FOKE's own
    plain_column: bool = False  # nothing is handed in to it
    takes_work: bool = False  # text or files are handed in to it
    unwatched: bool = False  # new work in it shows nowhere but in the work itself


class Asked(BaseModel):
    """A question as a student was shown it. All of it is rich text."""

    text: str
    choices: list[str] = []  # or the rows to match; sorted
    right: str = ""  # the one right choice, if the LMS says
    pictures: list[str] = []  # file names, which alone tell some questions apart
    varies: bool = False  # each student gets other numbers
    at: datetime | None = None  # when that attempt ended

    @cached_property
    def likeness(self) -> Likeness:
        return likeness(self.text, self.choices, varies=self.varies)

    @cached_property
    def digest(self) -> str:
        return stamp_of(*self.likeness, self.pictures)


class Answer(BaseModel):
    place: str
    asked: str  # the question's digest
    score: float
    given: str = ""


class Attempt(BaseModel):
    """It has a total or answers, never both, so that nothing counts twice."""

    id: str
    at: datetime
    stamp: str = ""
    total: float | None = None
    given: str = ""
    answers: list[Answer] = []


@dataclass(frozen=True)
class Work:
    """All that one student has done in one activity. It replaces what was read before."""

    pair: Pair
    stamp: str
    attempts: list[Attempt] = field(default_factory=list)
    asked: list[Asked] = field(default_factory=list)


@dataclass(frozen=True)
class File:
    id: str
    name: str
    stamp: str
    size: int
    # The file and the pictures that it uses, by their paths.
    download: Callable[[], tuple[bytes, dict[str, bytes]]]
    is_page: bool = False


@dataclass(frozen=True)
class Outline:
    course_id: str
    activities: list[Activity]
    files: list[File]  # only those that every student can open


@dataclass(frozen=True)
class Known:
    """What FOKE already has, so that a reader fetches only the rest."""

    activities: Set[str]
    students: Set[str]
    stamps: Mapping[Pair, str]
    scored: Set[Pair]  # those with attempts
    attempts: Callable[[Pair], list[Attempt]]
    since: datetime | None  # the start of the last complete sync
    turn: int  # counts the syncs, for what is looked into by turns
    thorough: bool  # daily, or as a teacher asked: calls need not be spared


@dataclass(frozen=True)
class Finding:
    """One line of a connection test."""

    level: Literal["good", "warn", "bad"]
    text: str


class Reader(Protocol):
    """Reads one course once. Its methods raise LmsError, with the remedy in its sentence."""

    # Everyone's work in an activity takes a few calls, rather than a call for each student.
    lists_in_bulk: bool
    notes: set[str]  # what an admin should mend, though the sync goes on
    seen: set[str]  # the people whose work the LMS listed
    by_tool: set[str]  # activities in which an external tool turned out to give the marks
    doubted: set[str]  # activities in which anyone's work may have changed without a sign

    def outline(self) -> Outline: ...

    def works(self, known: Known) -> Iterator[Work]:
        """Whatever differs from what is known. What has been hidden comes first."""

    def probe(self) -> None:
        """After `outline`, make each other kind of call once."""

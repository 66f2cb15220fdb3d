from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from foke_core.tracing.mastery import Mastery


@dataclass(frozen=True)
class Topic:
    """A concept as one student stands towards it."""

    id: int
    name: str
    needs: tuple[int, ...] = ()
    readable: bool = False
    questions: int = 0  # open for practice
    unsolved: int = 0  # of those, the ones not answered right at the latest try
    read_at: datetime | None = None
    mastery: Mastery | None = None


@dataclass(frozen=True)
class SetWork:
    """Something that the teacher set and the student has not finished."""

    id: int
    title: str
    due: datetime | None = None
    is_check: bool = False


@dataclass(frozen=True)
class Elsewhere:
    """An activity outside FOKE that this student can open."""

    id: int
    title: str
    url: str
    topics: frozenset[int]
    tried: bool


@dataclass(frozen=True)
class Step:
    kind: Literal["read", "practise", "work", "activity"]
    subject: int  # the id of a topic, of set work or of an activity elsewhere
    title: str
    reason: str
    url: str = ""  # of an activity elsewhere

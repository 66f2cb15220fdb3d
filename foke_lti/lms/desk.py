"""An LMS's own assignments as a marker needs them: the work handed in, and where its mark goes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from django.utils.translation import gettext_lazy

from foke_core.content.rubric import Rubric

ANONYMOUS = gettext_lazy("It is marked anonymously, and FOKE shows students' names.")
IN_GROUPS = gettext_lazy("It is handed in by groups, and FOKE marks one student's work at a time.")
NO_POINTS = gettext_lazy("It is not marked in points.")


@dataclass(frozen=True)
class Task:
    id: str  # as `native.Activity.id`
    title: str
    text: str  # rich text
    points: float
    due_at: datetime | None
    refusal: str = ""  # why its work cannot be pulled


@dataclass(frozen=True)
class Terms:
    rubric: Rubric | None
    barred: str  # why FOKE cannot write marks to it


@dataclass(frozen=True)
class Attached:
    name: str
    size: int
    download: Callable[[], bytes]


@dataclass(frozen=True)
class HandIn:
    user: str
    stamp: str
    attempt: int
    at: datetime
    html: str
    files: list[Attached]
    late: bool | None = None  # if the LMS says
    # Where that takes a call: whether its student had more time than the class.
    excused: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class Grade:
    """What one student has in one assignment."""

    points: float | None
    touched: bool = False  # by someone else, as far as that shows apart from the points
    comments: list[str] = field(default_factory=list)  # where a write adds one


class Desk(Protocol):
    """One course. Its methods raise LmsError, with the remedy in its sentence."""

    def tasks(self) -> dict[str, Task]:
        """Those to which text or files are handed in. Call this first."""

    def terms(self, task: Task) -> Terms: ...

    def hand_ins(self, task: Task) -> list[HandIn]:
        """Each student's latest."""

    def grade(self, task: Task, user: str) -> Grade: ...

    def write(self, task: Task, user: str, attempt: int, points: float, comment: str) -> None:
        """An LMS may ignore it without a word, so read the grade back."""

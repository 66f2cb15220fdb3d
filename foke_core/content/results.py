"""Results as a file or an LMS reports them, before they are matched to a course."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Person(NamedTuple):
    """What a report says of a student. Any field may be empty."""

    name: str = ""
    email: str = ""
    canvas_id: str = ""
    sis_id: str = ""  # the institution's number for them
    login: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email or self.login or self.sis_id or self.canvas_id


class Item(NamedTuple):
    """What a report says of a question, or of a whole activity such as a gradebook column."""

    label: str  # what the report calls it
    text: str = ""  # the question's wording, as plain text
    choices: tuple[str, ...] = ()  # sorted, since each student sees another order
    key: str = ""  # an id by which a bank may know it
    is_activity: bool = False
    is_tool: bool = False  # an external tool's column, which may be FOKE's own
    needs_maximum: bool = False  # the report gives marks, but not what they are out of


class Result(NamedTuple):
    """One student's result. Its person, place, attempt and time together identify it."""

    person: Person
    item: Item
    score: float | None = None  # from 0 to 1, if the report gives enough to tell
    place: str = ""  # within the attempt, in reports where that is more lasting than the item
    attempt: str = ""
    at: datetime | None = None  # naive when the report names no time zone
    answer: str = ""  # as the LMS summarises it
    mark: float | None = None  # in points, for an item that needs a maximum


@dataclass
class Report:
    kind: str  # the format, in a teacher's words; like the reasons below, translated when shown
    title: str  # the quiz's name if the file has it, or else the file's
    results: list[Result] = field(default_factory=list)
    # Places that say they hold no mark. They are no evidence, and they take back an earlier mark.
    unmarked: list[Result] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # how many, by the reason
    # Ordered sets, which also have those without any result.
    people: dict[Person, None] = field(default_factory=dict)
    items: dict[Item, None] = field(default_factory=dict)

    def add(self, result: Result) -> None:
        self.people[result.person] = self.items[result.item] = None
        self.results.append(result)

    def leave_out(self, result: Result, reason: str) -> None:
        self.people[result.person] = self.items[result.item] = None
        self.unmarked.append(result)
        self.left_out[reason] += 1

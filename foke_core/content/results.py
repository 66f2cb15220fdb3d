"""Results as a file or an LMS reports them, before they are matched to a course."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Person(NamedTuple):
    """What a report says of a student. Any field may be empty."""

    name: str = ""
    email: str = ""
    lms_id: str = ""  # the number that the LMS itself gives the user
    sis_id: str = ""  # the institution's number
    login: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email or self.login or self.sis_id or self.lms_id


class Item(NamedTuple):
    """What a report says of a question, or of a whole activity such as a gradebook column."""

    label: str  # what the report calls it
    text: str = ""  # the question's wording, as plain text
    key: str = ""  # an id or name by which a bank may know it
    is_activity: bool = False


class Result(NamedTuple):
    person: Person
    item: Item
    score: float | None  # from 0 to 1; None when the report has only the answer
    attempt: str = ""  # the same in every report of this student's attempt
    slot: str = ""  # the place within the attempt, the same in every report of it
    at: datetime | None = None  # naive when the report names no time zone
    answer: str = ""  # as the LMS summarises it


@dataclass
class Report:
    kind: str  # the format, in a teacher's words
    title: str  # the quiz's name if the file has it, or else the file's
    results: list[Result] = field(default_factory=list)
    # Places that hold no mark. They are no evidence, but they withdraw an earlier mark.
    unmarked: list[Result] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # how many, by the reason
    people: list[Person] = field(default_factory=list)  # also those without results
    items: list[Item] = field(default_factory=list)

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from foke_core.tracing.mastery import Mastery

Kind = Literal["read", "practise", "work", "activity"]


class Try(NamedTuple):
    """An answer. Further tries at the same showing of a question are left out."""

    right: bool
    at: datetime
    where: str = ""  # the activity, if it was not practice in FOKE
    whole: bool = False  # the mark for that whole activity
    placing: bool = False  # in the opening check, where a miss only means not learned yet
    partly: bool = False  # it earned some of the marks, whether or not enough to count as right
    question: int | None = None


@dataclass(frozen=True)
class Topic:
    """A concept that a path may name, as one student stands towards it."""

    id: int
    name: str
    tree: int = 0  # the id of its root
    needs: tuple[int, ...] = ()
    readable: bool = False
    questions: int = 0  # open for practice
    askable: int = 0  # of those, the ones that are new to the student or due again
    to_finish: int = 0  # the questions that its share of the path's score still takes
    read_at: datetime | None = None
    read_long_ago: bool = False  # long enough for another reading to help
    verdict: str = ""  # on that reading: "easy", "learned" or "hard"
    tries: Sequence[Try] = ()  # oldest first
    mastery: Mastery | None = None
    placed: bool = False  # the opening check found that they probably know it
    pinned: bool = False
    due: date | None = None
    # What `standing` has made of it. A plan asks each topic the same things many times.
    judged: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)


@dataclass(frozen=True)
class SetWork:
    """Something that the teacher set and the student has not finished."""

    id: int
    title: str
    due: datetime | None = None
    is_check: bool = False
    topics: frozenset[int] = frozenset()
    is_personal: bool = False  # set for this student, and not for the class


@dataclass(frozen=True)
class Elsewhere:
    """An activity outside FOKE that this student can open."""

    id: int
    title: str
    url: str
    topics: frozenset[int]
    tried: bool


@dataclass(frozen=True)
class Goal:
    kind: Literal["exam", "topic", "catch-up"]
    topics: frozenset[int] = frozenset()  # none means the whole course
    by: date | None = None


class Ranked(NamedTuple):
    """A reading as the sequencer sees it."""

    topic: int
    chance: float  # that it teaches something now
    reason: str = ""


class Choice(NamedTuple):
    """The student chose or dismissed a step."""

    kind: str
    subject: int
    chosen: bool
    at: datetime


@dataclass(frozen=True)
class Situation:
    now: datetime  # in the student's time zone
    topics: Sequence[Topic]  # in teaching order
    trees: Mapping[int, str] = field(default_factory=dict)  # the names that students may see
    related: Sequence[tuple[int, int]] = ()  # a tree, and one that is like it or builds on it
    work: Sequence[SetWork] = ()
    elsewhere: Sequence[Elsewhere] = ()
    goal: Goal | None = None
    ranked: Sequence[Ranked] = ()  # best first
    peers: Mapping[int, Sequence[bool]] = field(default_factory=dict)  # whether a reading helped
    choices: Sequence[Choice] = ()  # oldest first


@dataclass(frozen=True)
class Step:
    kind: Kind
    subject: int  # the id of a topic, of set work or of an activity elsewhere
    title: str
    reason: str
    url: str = ""  # of an activity elsewhere
    also: tuple[str, ...] = ()  # the other reasons that counted
    then: tuple[str, ...] = ()  # the topics that follow on its path
    answers_on: int | None = None  # the topic whose answers the reason cites
    names: tuple[int, ...] = ()  # every topic and tree that it names

"""A class, or any part of it, added up from its students' summaries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from foke_core.tracing.mastery import Level
from foke_lti.courses.models import Concept, Course, Member
from foke_lti.courses.trees import by_tree
from foke_lti.learning.models import Summary
from foke_lti.learning.summaries import CELL, LATELY, LEVELS, NONE, SEVEN_DAYS, WEEK, WEEKS

CURRENT_SHARE = 0.25  # of those who have answered on a concept, who did so lately


@dataclass(frozen=True)
class ConceptStanding:
    concept: Concept
    topic: Concept  # its tree's root
    levels: Counter[str]  # students at each level
    mean: int  # in percent
    change: int | None  # in a week, among those who had begun it by then
    is_current: bool

    @property
    def judged(self) -> int:
        """How many have answered enough to have a level."""
        return self.levels.total() - self.levels[Level.UNSURE]


class Cell(NamedTuple):
    percent: int
    level: Level


@dataclass(frozen=True)
class Week:
    end: datetime
    students: int  # who answered in it
    answers: int
    begun: int  # students with any mastery by its end
    mean: float
    strong: float  # concepts, for each of those students


def concept_standings(course: Course, students: QuerySet[Member]) -> list[ConceptStanding]:
    """In teaching order, for the concepts that any of the students has answered on."""
    packed = Summary.objects.filter(member__in=students).values_list("cells", flat=True)
    cells = np.frombuffer(b"".join(packed), CELL)
    trees = by_tree(course.concepts.only("course", "name", "parent", "lesson", "section"))
    concepts = [(concept, tree.root) for tree in trees for concept in tree.concepts]
    place = _places(cells, [concept for concept, _ in concepts])

    def total(weights: np.ndarray) -> list[float]:
        return np.bincount(place, weights, len(concepts) + 1).tolist()

    levels = {level: total(cells["level"] == n) for n, level in enumerate(LEVELS)}
    begun = cells["before"] != NONE
    values, lately = total(cells["value"]), total(cells["idle"] < LATELY.days)
    compared, gains = total(begun), total((cells["value"] - cells["before"]) * begun)
    found = []
    for n, (concept, topic) in enumerate(concepts):
        counts = Counter[str]({level: int(each[n]) for level, each in levels.items()})
        if size := counts.total():
            change = round(gains[n] / compared[n]) if compared[n] else None
            mean, is_current = round(values[n] / size), lately[n] >= CURRENT_SHARE * size
            found.append(ConceptStanding(concept, topic, counts, mean, change, is_current))
    return found


def _places(cells: np.ndarray, concepts: Sequence[Concept]) -> np.ndarray:
    """Where each cell's concept is among the concepts, or one past the last if it is not."""
    ids = np.array([*(concept.id for concept in concepts), np.iinfo(np.int64).max])
    order = np.argsort(ids)
    place = order[np.searchsorted(ids[order], cells["concept"])]
    return np.where(ids[place] == cells["concept"], place, len(concepts))


def to_reteach(standings: list[ConceptStanding], count: int = 3) -> list[ConceptStanding]:
    """Where most students need work, with what the class is on now before what it has left."""
    weak = [row for row in standings if row.levels[Level.WEAK]]
    return sorted(weak, key=lambda r: (not r.is_current, -r.levels[Level.WEAK], r.mean))[:count]


def _grid(members: Sequence[Member], concepts: Sequence[Concept]) -> np.ndarray:
    """A `CELL` for each member and concept. Its value is NONE if they have not begun it."""
    packed = dict(Summary.objects.filter(member__in=members).values_list("member", "cells"))
    own = [packed.get(member.id, b"") for member in members]
    cells = np.frombuffer(b"".join(own), CELL)
    rows = np.repeat(np.arange(len(members)), [len(each) // CELL.itemsize for each in own])
    grid = np.zeros((len(members), len(concepts) + 1), CELL)
    grid["value"] = NONE
    grid[rows, _places(cells, concepts)] = cells
    return grid[:, :-1]


def cells_of(
    members: Sequence[Member], concepts: Sequence[Concept]
) -> Iterator[tuple[Member, list[Cell | None]]]:
    for member, row in zip(members, _grid(members, concepts)[["value", "level"]], strict=True):
        yield member, [None if n == NONE else Cell(n, LEVELS[level]) for n, level in row.tolist()]


def percents_of(
    members: Sequence[Member], concepts: Sequence[Concept]
) -> Iterator[tuple[Member, list[int | None]]]:
    for member, row in zip(members, _grid(members, concepts)["value"], strict=True):
        yield member, [None if percent == NONE else percent for percent in row.tolist()]


def trend(students: QuerySet[Member]) -> list[Week]:
    """The last weeks, oldest first, from the first in which anyone had begun."""
    packed = Summary.objects.filter(member__in=students).values_list("weeks", flat=True)
    now, found = timezone.now(), []
    for n, week in enumerate(np.frombuffer(b"".join(packed), WEEK).reshape(-1, WEEKS).T):
        if len(begun := week[week["value"] != NONE]):
            found.append(
                Week(
                    end=now - (WEEKS - 1 - n) * SEVEN_DAYS,
                    students=int(np.count_nonzero(week["answers"])),
                    answers=int(week["answers"].sum()),
                    begun=len(begun),
                    mean=float(begun["value"].mean()),
                    strong=float(begun["strong"].mean()),
                )
            )
    return found

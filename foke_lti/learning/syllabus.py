"""The part of the map that paths and the opening check may use on a given day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import product
from typing import NamedTuple

from foke_lti.courses.models import Course, Prerequisite
from foke_lti.learning.outline import open_questions_by_concept, visible_concepts
from foke_lti.learning.pacing import Paced, lineage, paces


class Entry(NamedTuple):
    name: str
    readable: bool
    lineage: list[int]  # itself first, and its tree's root last
    paced: Paced


@dataclass(frozen=True)
class Syllabus:
    topics: dict[int, Entry]  # in teaching order
    trees: dict[int, str]  # the names of the roots that are in sight
    needs: dict[int, list[int]]  # the surest first
    tree_links: list[tuple[int, int]]  # a tree, and one that builds on it
    all_questions: dict[int, set[int]]  # that are open, by concept, whether held back or not

    @cached_property
    def questions(self) -> dict[int, set[int]]:
        return {id: ids for id, ids in self.all_questions.items() if id in self.topics}


def syllabus_of(course: Course, today: date) -> Syllabus:
    parents = dict(course.concepts.values_list("id", "parent"))
    paced, questions = paces(course, parents), open_questions_by_concept(course)
    visible = visible_concepts(course).filter(id__in=parents).values_list("id", "name", "readable")
    entries = {
        id: Entry(name, readable, list(lineage(id, parents)), paced.get(id, Paced()))
        for id, name, readable in visible
        if id not in paced or not paced[id].holds(today)
    }
    # A concept that only groups others is learned through them.
    groups = set(parents.values())
    topics = {id: entry for id, entry in entries.items() if id not in groups or id in questions}
    within = defaultdict(list)
    for id, entry in topics.items():
        for group in entry.lineage:
            within[group].append(id)
    needs: dict[int, list[int]] = defaultdict(list)
    tree_links = []
    links = Prerequisite.objects.filter(after__course=course).order_by("-confidence", "id")
    for before, after, by_teacher in links.values_list("before", "after", "by_teacher"):
        if parents.get(before, 0) is None and parents.get(after, 0) is None:
            tree_links.append((before, after))
        # Only a teacher's word makes every part of one group need every part of another.
        ends = [within[id] if by_teacher else [id] * (id in topics) for id in (before, after)]
        for basis, topic in product(*ends):
            if basis != topic and basis not in needs[topic]:
                needs[topic].append(basis)
    trees = {id: entry.name for id, entry in entries.items() if len(entry.lineage) == 1}
    return Syllabus(topics, trees, dict(needs), tree_links, questions)

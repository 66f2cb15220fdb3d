"""The part of the map that paths and the opening check may use on a given day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import product

from foke_core.planning.completion import left_to_do
from foke_core.planning.values import Topic
from foke_lti.courses.editions import kept
from foke_lti.courses.models import Course, Prerequisite, Related
from foke_lti.learning.models import Pace
from foke_lti.learning.outline import in_sight, open_questions_by_concept, parents_of
from foke_lti.learning.pacing import Paced, held_on, lineage, paces


@dataclass(frozen=True)
class Syllabus:
    topics: dict[int, Topic]  # in teaching order, as they stand for one who has not begun
    within: dict[int, list[int]]  # the topics under each concept, itself included
    trees: dict[int, str]  # the names of the roots that are in sight
    needs: dict[int, list[int]]  # the surest first
    related: list[tuple[int, int]]  # a tree, and one that is like it or builds on it
    all_questions: dict[int, set[int]]  # that are open, by concept, whether held back or not

    @cached_property
    def questions(self) -> dict[int, set[int]]:
        return {id: ids for id, ids in self.all_questions.items() if id in self.topics}

    @cached_property
    def question_count(self) -> int:
        return len(set().union(*self.questions.values()))


@kept
def syllabus_of(course: Course, today: date) -> Syllabus:
    parents, paced, held = parents_of(course), paces(course), held_on(course, today)
    questions = open_questions_by_concept(course)
    seen = {id: each for id, each in in_sight(course).items() if id in parents and id not in held}
    # A concept that only groups others is learned through them.
    groups = set(parents.values())
    lineages = {
        id: list(lineage(id, parents)) for id in seen if id not in groups or id in questions
    }
    within = defaultdict(list)
    for id, above in lineages.items():
        for group in above:
            within[group].append(id)
    needs: dict[int, list[int]] = defaultdict(list)
    roots = Related.objects.filter(first__course=course, first__parent=None)
    related = list(roots.values_list("first", "second"))
    related += [(second, first) for first, second in related]
    links = Prerequisite.objects.filter(after__course=course).order_by("-confidence", "id")
    for before, after, by_teacher in links.values_list("before", "after", "by_teacher"):
        if parents.get(before, 0) is None and parents.get(after, 0) is None:
            related.append((before, after))
        # Only a teacher's word makes every part of one group need every part of another.
        ends = [within[id] if by_teacher else [id] * (id in lineages) for id in (before, after)]
        for basis, topic in product(*ends):
            if basis != topic and basis not in needs[topic]:
                needs[topic].append(basis)

    def new(id: int) -> Topic:
        own, pace = questions.get(id, set()), paced.get(id, Paced())
        return Topic(
            id=id,
            name=seen[id].name,
            tree=lineages[id][-1],
            needs=tuple(needs.get(id, ())),
            readable=seen[id].readable,
            questions=len(own),
            askable=len(own),
            to_finish=left_to_do(own, set()),
            pinned=pace.state == Pace.State.PINNED,
            due=pace.due_on,
        )

    trees = {id: each.name for id, each in seen.items() if parents[id] not in parents}
    topics = {id: new(id) for id in lineages}
    return Syllabus(topics, dict(within), trees, dict(needs), related, questions)

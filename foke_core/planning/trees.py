"""The tree to explore next, by FOKE's equation 4."""

from collections import defaultdict
from collections.abc import Collection
from statistics import fmean

from foke_core.planning.standing import is_solid
from foke_core.planning.values import Situation, Topic

TAKEN_AS_KNOWN = 0.75  # the mastery of a topic that is solid without an answer


def next_tree(situation: Situation, among: Collection[int]) -> tuple[int, int] | None:
    """The tree k with the most (sum of r(i, k) s(i)) (1 - s(k)), and the i that adds most to it.

    s is a tree's mean mastery. r is 1 for a tree and itself, for trees on like subjects, and where
    k holds a concept that builds on one in i. None until something is known.
    """
    values = defaultdict(list)
    tree_of = {topic.id: topic.tree for topic in situation.topics}
    near = {tree: {tree} for tree in dict.fromkeys(tree_of.values())}
    for topic in situation.topics:
        values[topic.tree].append(_mastery(topic))
        for basis in topic.needs:
            near[topic.tree].add(tree_of.get(basis, topic.tree))
    for first, second in situation.related:
        if first in near and second in near:
            near[second].add(first)
    known = {tree: fmean(each) for tree, each in values.items()}
    worth = {k: sum(known[i] for i in near[k]) * (1 - known[k]) for k in near if k in among}
    if not any(worth.values()):
        return None
    best = max(worth, key=lambda tree: worth[tree])
    return best, max(sorted(near[best]), key=lambda tree: known[tree])


def _mastery(topic: Topic) -> float:
    return topic.mastery.value if topic.mastery else TAKEN_AS_KNOWN * is_solid(topic)

"""What each picture of the map shows. None draws more than a reader can follow."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from foke_core.forest.editing.values import circle_in
from foke_lti.courses.map.layout import NARROW, WIDE, Edge, Layout, Shape, lay_out
from foke_lti.courses.map.outline import Item

MOST_BOXES = 80
MOST_NEIGHBOURS = 8  # of each kind
CROWDED = 24  # boxes, from which each shows only its strongest prerequisite
REACH = 12  # and only from so many topics away, since a longer line cannot be followed
MOST_LISTED, LINE = 4, 17  # parts in a topic's box while there is room, and the height of each


@dataclass
class Box:
    item: Item
    role: str  # topic, focus, inside or outside
    x: int
    y: int
    listed: list[Item]  # those of its parts that are named in it

    @property
    def unlisted(self) -> int:
        return len(self.item.parts) - len(self.listed) if self.listed else 0


@dataclass
class Drawing:
    size: str
    shape: Shape
    layout: Layout
    boxes: list[Box]


@dataclass
class Picture:
    drawings: list[Drawing]  # for a wide screen and for a narrow one
    kinds: set[str]  # of line
    partial: bool  # some links or concepts are only in the list


def of_topics(topics: Sequence[Item]) -> Picture:
    """One topic builds on another if it, or any of its parts, does."""
    weights: dict[Edge, float] = defaultdict(float)
    for topic in topics:
        for item in topic.whole:
            for before, link in item.needs:
                if before.topic is not topic:
                    weight = link.confidence + link.by_teacher
                    weights[Edge(before.topic.key, topic.key, "needs")] += weight
    crowded, place = len(topics) > CROWDED, {topic.key: topic.number for topic in topics}
    reach = REACH if crowded else CROWDED
    near = (e for e in weights if e.start in place and abs(place[e.end] - place[e.start]) <= reach)
    ranked = sorted(near, key=lambda edge: -weights[edge])
    edges = _strongest(_without_shortcuts(_without_cycles(ranked)), 1 if crowded else 2)
    lines = 0 if crowded else min(MOST_LISTED, max(len(topic.parts) for topic in topics))
    return _picture(dict.fromkeys(topics, "topic"), edges, len(edges) < len(weights), lines)


def around(focus: Item) -> Picture:
    """A concept with its parts, what it builds on and leads to, and what is related."""
    inside = focus.below[:MOST_BOXES]
    groups = [[other for other, _ in x] for x in (focus.needs, focus.leads_to, focus.related)]
    before, after, related = (group[:MOST_NEIGHBOURS] for group in groups)
    parent = [focus.parent] if focus.parent else []
    roles = dict.fromkeys([*parent, *before, focus, *inside, *after, *related], "outside")
    roles |= dict.fromkeys(inside, "inside") | {focus: "focus"}

    own = [Edge(x.key, focus.key, "needs") for x in before]
    own += [Edge(focus.key, x.key, "needs") for x in after]
    own += [Edge(x.key, focus.key, "part") for x in parent]
    own += [Edge(focus.key, x.key, "related") for x in related]
    among = [(x, part) for part in inside for x, _ in part.needs if roles.get(x) == "inside"]
    # A part that builds on a sibling is already joined to the whole.
    joined = {part for x, part in among if x.parent is part.parent}
    parts = [Edge(x.parent.key, x.key, "part") for x in inside if x.parent and x not in joined]
    edges = [*own, *parts, *(Edge(x.key, part.key, "needs") for x, part in among)]
    cut = len(focus.below) > MOST_BOXES or max(map(len, groups)) > MOST_NEIGHBOURS
    return _picture(roles, _without_cycles(edges), cut)


def _picture(roles: dict[Item, str], edges: list[Edge], partial: bool, lines: int = 0) -> Picture:
    def listed(item: Item) -> list[Item]:
        # The last line may be needed to say how many more there are.
        return item.parts if len(item.parts) <= lines else item.parts[: max(0, lines - 1)]

    drawings = []
    for size, plain in (("wide", WIDE), ("narrow", NARROW)):
        shape = plain._replace(height=plain.height + LINE * lines)
        layout = lay_out([item.key for item in roles], edges, shape)
        boxes = [Box(x, role, *layout.corners[x.key], listed(x)) for x, role in roles.items()]
        drawings.append(Drawing(size, shape, layout, boxes))
    return Picture(drawings, {edge.kind for edge in edges}, partial)


def _without_cycles(edges: list[Edge]) -> list[Edge]:
    """Two topics can each have a part that builds on the other. The later edge gives way."""
    by_ends: dict[tuple[str, str], Edge] = {}
    for edge in edges:
        by_ends.setdefault((edge.start, edge.end), edge)
    while circle := circle_in(by_ends):
        steps = set(pairwise(circle))
        del by_ends[next(ends for ends in reversed(by_ends) if ends in steps)]
    return list(by_ends.values())


def _without_shortcuts(edges: list[Edge]) -> list[Edge]:
    following = defaultdict(set)
    for edge in edges:
        following[edge.start].add(edge.end)
    far: dict[str, set[str]] = {}

    def beyond(key: str) -> set[str]:
        """All that is two or more steps on."""
        if key not in far:
            far[key] = set().union(*(following[each] | beyond(each) for each in following[key]))
        return far[key]

    return [edge for edge in edges if edge.end not in beyond(edge.start)]


def _strongest(edges: list[Edge], count: int) -> list[Edge]:
    arriving = defaultdict(list)
    for edge in edges:
        arriving[edge.end].append(edge)
    return [edge for own in arriving.values() for edge in own[:count]]

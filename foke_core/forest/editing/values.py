"""The map: a forest, with what the teacher set and what they said no to."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from foke_core.content.translation import gettext as _
from foke_core.forest.values import Attachment, Source

DEEPEST = 20

Kind = Literal["prerequisite", "related"]


class Refused(ValueError):
    """An edit that cannot be made. The message tells the teacher why."""


class Place(Source):
    heading: str = ""  # finds the section again when its lesson is revised


class Node(BaseModel):
    id: str
    name: str
    parent: str | None = None
    definition: str = ""
    sources: list[Place] = []
    resources: list[Attachment] = []
    origin: str = ""  # its id in the engine's forest
    found_as: str = ""  # the engine's names for its root and for itself, a line each
    edited: list[str] = []  # the fields that a teacher set
    merged_into: str = ""

    def set_by_teacher(self, **values: object) -> None:
        for field, value in values.items():
            setattr(self, field, value)
        self.edited = sorted({*self.edited, *values})


class Link(BaseModel):
    kind: Kind
    first: str  # of a prerequisite, the one to learn first
    second: str
    confidence: float = 1
    reason: str = ""
    by_teacher: bool = False

    def model_post_init(self, _context: object) -> None:
        if self.kind == "related":
            self.first, self.second = sorted([self.first, self.second])

    @property
    def id(self) -> str:
        return f"{self.kind} {self.first} {self.second}"

    @property
    def ends(self) -> set[str]:
        return {self.first, self.second}

    def redirected(self, old: str, new: str) -> "Link":
        first, second = (new if end == old else end for end in (self.first, self.second))
        return Link(**self.model_dump() | {"first": first, "second": second})


class ConceptMap(BaseModel):
    nodes: dict[str, Node] = {}  # in teaching order, each followed by its parts
    links: dict[str, Link] = {}
    deleted: dict[str, Node] = {}  # also those merged or declined
    refused: dict[str, Link] = {}  # links that were removed or declined

    def node(self, id: str) -> Node:
        if id not in self.nodes:
            raise Refused(_("That concept is no longer on the map."))
        return self.nodes[id]

    def quoted(self, id: str) -> str:
        return quoted(self.nodes[id].name)

    def children(self) -> dict[str | None, list[Node]]:
        found = defaultdict(list)
        for node in self.nodes.values():
            found[node.parent].append(node)
        return found

    def under(self, id: str) -> list[str]:
        """A concept and all its parts, in order."""
        inside = {id: None}
        for node in self.nodes.values():
            if node.parent in inside:
                inside[node.id] = None
        return list(inside)

    def put(self, node: Node, after: str | None) -> None:
        """Place it next after a sibling, or else first among them. `arrange` must follow."""
        nodes = [other for other in self.nodes.values() if other.id != node.id]
        nodes.insert(next((i + 1 for i, n in enumerate(nodes) if n.id == after), 0), node)
        self.nodes = {each.id: each for each in nodes}

    def arrange(self) -> None:
        """Put each concept's parts after it. Siblings keep their order."""
        children, ordered = self.children(), {}
        waiting = [(node, 1) for node in reversed(children[None])]
        while waiting:
            node, depth = waiting.pop()
            if depth > DEEPEST:
                raise Refused(
                    _("“{name}” would be more than {deepest} levels deep.").format(
                        name=node.name, deepest=DEEPEST
                    )
                )
            ordered[node.id] = node
            waiting += [(part, depth + 1) for part in reversed(children[node.id])]
        if len(ordered) < len(self.nodes):
            parts = ((node.id, node.parent) for node in self.nodes.values() if node.parent)
            first, *rest = map(self.quoted, circle_in(parts))
            joiner = _("which is part of")
            chain = f", {joiner} ".join(rest)
            told = _("That would go in a circle: {name} is part of {chain}.")
            raise Refused(told.format(name=first, chain=chain))
        self.nodes = ordered

    def take_out(self, ids: Collection[str]) -> list[Node]:
        """Remove concepts with their links. Parts that stay move up."""
        gone = {id: self.nodes.pop(id) for id in ids}
        for node in self.nodes.values():
            while node.parent in gone:
                node.parent = gone[node.parent].parent
        self.links = {id: link for id, link in self.links.items() if link.ends.isdisjoint(gone)}
        return list(gone.values())

    def add_links(self, links: Iterable[Link]) -> list[tuple[Link, list[str]]]:
        """Add those that are new. Returns any left out, each with the circle it would close."""
        new: dict[str, Link] = {}
        for link in links:
            if link.id not in self.links and link.first != link.second:
                new.setdefault(link.id, link)
        self.links |= new
        left_out = []
        while new and (circle := circle_in(self._prerequisites())):
            ids = (Link(kind="prerequisite", first=a, second=b).id for a, b in pairwise(circle))
            weakest = min(
                (new[id] for id in ids if id in new), key=lambda x: (x.by_teacher, x.confidence)
            )
            del self.links[weakest.id]
            left_out.append((weakest, circle))
        return left_out

    def _prerequisites(self) -> list[tuple[str, str]]:
        return [(x.first, x.second) for x in self.links.values() if x.kind == "prerequisite"]


def quoted(name: str) -> str:
    return _("“{name}”").format(name=name)


def circle_in(edges: Iterable[tuple[str, str]]) -> list[str]:
    """A walk along the edges that ends where it began, or nothing if there is none."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for first, second in edges:
        sorter.add(second, first)
    try:
        sorter.prepare()
    except CycleError as found:
        return found.args[1]
    return []

"""Which of the engine's concepts each concept on the map stands for, and what follows at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from foke_core.forest.editing.values import ConceptMap, Kind, Link, Node, Place
from foke_core.forest.values import Concept, Forest, Source
from foke_core.formats.maps.values import folded


@dataclass
class Material:
    forest: Forest  # the engine's
    headings: Mapping[str, list[str]]  # of each lesson's sections

    def places(self, sources: Iterable[Source]) -> list[Place]:
        """Those that exist, once each."""
        return [
            Place(lesson=lesson, section=section, heading=self.headings[lesson][section])
            for lesson, section in dict.fromkeys((s.lesson, s.section) for s in sources)
            if 0 <= section < len(self.headings.get(lesson, ()))
        ]

    def found_again(self, places: list[Place]) -> list[Place]:
        found = []
        for place in places:
            lessons = [place.lesson]
            if place.lesson not in self.headings:  # it may be back under another file name
                lessons = [name for name, all in self.headings.items() if place.heading in all]
            if len(lessons) == 1 and (place.heading or lessons == [place.lesson]):
                headings = self.headings[lessons[0]]
                if same := [i for i, heading in enumerate(headings) if heading == place.heading]:
                    nearest = min(same, key=lambda i: abs(i - place.section))
                    found.append(Source(lesson=lessons[0], section=nearest))
        return self.places(found)


class Pairing:
    """Concepts pair by id, or else by name, since a lesson may come back under a new file name."""

    def __init__(self, map: ConceptMap, forest: Forest) -> None:
        self.map, self.forest = map, forest
        self._found = {concept.id: concept for concept in forest.concepts}
        self.nodes: dict[str, Node] = {}  # by the engine's id; deleted ones too
        everything = [*map.nodes.values(), *map.deleted.values()]
        for field in ("origin", "id"):
            for node in self._unpaired(everything):
                if getattr(node, field) in self._found:
                    self.nodes.setdefault(getattr(node, field), node)
        self._pair_by_name()

    def _pair_by_name(self) -> None:
        live = self._unpaired(self.map.nodes.values())
        gone = {node.found_as: node for node in self.map.deleted.values()}
        waiting = defaultdict(list)
        for node in live:
            for name in (node.found_as, node.found_as.rpartition("\n")[2], folded(node.name)):
                waiting[name].append(node)
        taken = set()
        for exactly in (True, False):
            for concept in self.forest.concepts:
                if concept.id in self.nodes:
                    continue
                name = self.found_as(concept) if exactly else folded(self.own_name(concept))
                if match := next((n for n in waiting[name] if n.id not in taken), None):
                    self.nodes[concept.id] = match
                    taken.add(match.id)
                elif exactly and name in gone:
                    self.nodes[concept.id] = gone[name]

    def _unpaired(self, nodes: Iterable[Node]) -> list[Node]:
        paired = {node.id for node in self.nodes.values()}
        return [node for node in nodes if node.id not in paired]

    def root_of(self, concept: Concept) -> Concept:
        while concept.parent:
            concept = self._found[concept.parent]
        return concept

    def own_name(self, concept: Concept) -> str:
        """Without the lesson's name, which the engine adds to tell namesakes apart."""
        name, _, added = concept.name.removesuffix(")").rpartition(" (")
        return name if name and self.root_of(concept).name.endswith(added) else concept.name

    def found_as(self, concept: Concept) -> str:
        root = self.root_of(concept)
        return f"{'' if root is concept else folded(root.name)}\n{folded(self.own_name(concept))}"

    def on_map(self, id: str | None) -> str | None:
        """The concept that now stands for one of the engine's, through any merges."""
        node = self.nodes.get(id or "")
        while node and node.id not in self.map.nodes:
            node = self.map.nodes.get(node.merged_into) or self.map.deleted.get(node.merged_into)
        return node.id if node else None

    def standing_for(self) -> dict[str, list[Concept]]:
        """By the map's id: its own counterpart, then those of what was merged into it."""
        found: dict[str, list[Concept]] = defaultdict(list)
        for concept in self.forest.concepts:
            if id := self.on_map(concept.id):
                found[id].insert(0 if self.nodes[concept.id].id == id else len(found[id]), concept)
        return dict(found)

    def links(self, kind: Kind) -> Iterator[Link]:
        """The engine's links between concepts that are on the map."""
        for link in links_of(self.forest, kind):
            first, second = self.on_map(link.first), self.on_map(link.second)
            if first and second and first != second:
                yield Link(**link.model_dump() | {"first": first, "second": second})


def links_of(forest: Forest, kind: Kind) -> list[Link]:
    if kind == "related":
        return [
            Link(kind=kind, first=x.first, second=x.second, confidence=x.similarity)
            for x in forest.related
        ]
    return [
        Link(kind=kind, first=x.before, second=x.after, confidence=x.confidence, reason=x.reason)
        for x in forest.prerequisites
    ]


def refresh(map: ConceptMap, material: Material) -> None:
    """Follow the material where nobody need be asked: passages, resources and related concepts."""
    pairing = Pairing(map, material.forest)
    for concept in material.forest.concepts:
        if node := pairing.nodes.get(concept.id):
            node.origin, node.found_as = concept.id, pairing.found_as(concept)

    within = defaultdict(list)
    for concept in material.forest.concepts:
        for resource in concept.resources:
            if resource.kind != "worksheet":
                within[resource.lesson, resource.section].append(resource)
    standing = pairing.standing_for()
    for node in map.nodes.values():
        own = standing.get(node.id, [])
        resources = [resource for concept in own for resource in concept.resources]
        chosen = material.found_again(node.sources)
        if node.sources and not chosen:  # nothing is left of what the teacher chose
            node.edited = [field for field in node.edited if field != "sources"]
        if own and "sources" not in node.edited:
            node.sources = material.places(s for concept in own for s in concept.sources)
        else:
            node.sources = chosen
            resources = [
                *(r for place in node.sources for r in within[place.lesson, place.section]),
                *(resource for resource in resources if resource.kind == "worksheet"),
            ]
        node.resources = list({r.model_dump_json(): r for r in resources}.values())

    map.links = {id: x for id, x in map.links.items() if x.kind != "related" or x.by_teacher}
    map.add_links(link for link in pairing.links("related") if link.id not in map.refused)

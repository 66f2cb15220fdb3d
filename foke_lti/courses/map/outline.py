"""The map as its pages show it: each concept with its links, its questions and what it lacks."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from django.http import Http404

from foke_core.forest.editing.values import Link, Node
from foke_core.formats.maps.values import folded
from foke_lti.courses.map import store
from foke_lti.courses.models import Tag, Visit


@dataclass(eq=False)
class Item:
    node: Node
    id: int  # its row's
    address: str
    parent: "Item | None"
    number: int = 0  # of a topic, in teaching order
    parts: list["Item"] = field(default_factory=list)
    needs: list[tuple["Item", Link]] = field(default_factory=list)
    leads_to: list[tuple["Item", Link]] = field(default_factory=list)
    related: list[tuple["Item", Link]] = field(default_factory=list)
    own_questions: int = 0
    questions: set[int] = field(default_factory=set)  # also those of its parts
    lacks_questions: bool = False
    lacks_material: bool = False

    @property
    def key(self) -> str:
        return self.node.id

    @property
    def name(self) -> str:
        return self.node.name

    @cached_property
    def above(self) -> list["Item"]:
        """From its topic down to its parent."""
        return [*self.parent.above, self.parent] if self.parent else []

    @cached_property
    def below(self) -> list["Item"]:
        return [item for part in self.parts for item in (part, *part.below)]

    @property
    def whole(self) -> list["Item"]:
        return [self, *self.below]

    @property
    def topic(self) -> "Item":
        return self.above[0] if self.above else self

    @property
    def gaps(self) -> int:
        """How many of its parts lack something."""
        return sum(item.lacks_questions or item.lacks_material for item in self.below)


class Outline:
    def __init__(self, visit: Visit) -> None:
        course, self.address = visit.course, visit.url("map")
        self.state = store.state_of(course)
        self.map, ids = store.load_with_ids(self.state)
        self.items: dict[str, Item] = {}
        for key, node in self.map.nodes.items():
            parent = self.items.get(node.parent or "")
            item = self.items[key] = Item(node, ids[key], f"{self.address}{ids[key]}/", parent)
            if parent:
                parent.parts.append(item)
        self.topics = [item for item in self.items.values() if not item.parent]
        for number, topic in enumerate(self.topics, 1):
            topic.number = number

        for link in sorted(self.map.links.values(), key=lambda link: -link.confidence):
            first, second = self.items[link.first], self.items[link.second]
            (first.related if link.kind == "related" else first.leads_to).append((second, link))
            (second.related if link.kind == "related" else second.needs).append((first, link))

        tagged = defaultdict(set)
        tags = Tag.objects.filter(concept__course=course, question__is_activity=False).order_by()
        for concept, question in tags.values_list("concept", "question"):
            tagged[concept].add(question)
        for item in reversed(self.items.values()):
            item.own_questions = len(tagged[item.id]) if item.id in tagged else 0
            item.questions = set(tagged.get(item.id, ())).union(*(p.questions for p in item.parts))
            # In a course with none at all, marking every concept would say nothing.
            item.lacks_questions = bool(tagged) and not item.questions
            taught = item.node.sources or not all(part.lacks_material for part in item.parts)
            item.lacks_material = bool(self.state.headings) and not taught

    def item(self, id: int) -> Item:
        for item in self.items.values():
            if item.id == id:
                return item
        raise Http404

    def lacking(self, what: str) -> list[Item]:
        return [item for item in self.items.values() if getattr(item, f"lacks_{what}")]

    def search(self, words: str) -> list[Item]:
        """Those with every word in their name, and then in their name and definition."""
        wanted, items = folded(words).split(), self.items.values()

        def has_them(text: str) -> bool:
            return all(word in folded(text) for word in wanted)

        named = [item for item in items if has_them(item.name)]
        defined = [item for item in items if has_them(f"{item.name} {item.node.definition}")]
        return list(dict.fromkeys(named + defined))

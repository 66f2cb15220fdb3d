"""What the material says that the map does not, as changes to accept or decline."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from foke_core.content.translation import gettext as _
from foke_core.forest.editing.edits import builds_on
from foke_core.forest.editing.material import Pairing
from foke_core.forest.editing.values import ConceptMap, Link, Node, quoted
from foke_core.forest.trees import concept_id
from foke_core.forest.values import Concept, Forest

ROUNDS = 3  # accepting one change can bring up another, such as a move into a new topic


@dataclass
class Proposal:
    kind: Literal["add", "revise", "remove", "link", "unlink"]
    subject: str  # the id of a concept or a link
    title: str
    details: list[str]
    found: list[Concept] = field(default_factory=list)  # to add
    values: dict[str, Any] = field(default_factory=dict)  # to revise
    ids: list[str] = field(default_factory=list)  # to remove
    link: Link | None = None

    @property
    def id(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def verb(self) -> str:
        return {
            "add": _("Add"),
            "revise": _("Revise"),
            "remove": _("Remove"),
            "link": _("Add link"),
            "unlink": _("Remove link"),
        }[self.kind]


def propose(
    map: ConceptMap, forest: Forest, in_use: Collection[str], suggested: Collection[Link] = ()
) -> list[Proposal]:
    """None of them undoes an edit, or removes a concept that is `in_use`.

    `suggested` are prerequisites from elsewhere than the material, such as students' answers.
    """
    pairing = Pairing(map, forest)
    return [
        *_additions(pairing),
        *_revisions(pairing),
        *_removals(pairing, in_use),
        *_relinkings(pairing, suggested),
    ]


def accept(map: ConceptMap, forest: Forest, proposals: list[Proposal]) -> None:
    pairing, added = Pairing(map, forest), set()
    for proposal in proposals:
        for concept in proposal.found:
            node = pairing.nodes[concept.id] = _new_node(concept, pairing)
            map.put(node, after=_taught_before(concept, node, pairing))
            added.add(node.id)
        for name, value in proposal.values.items():
            setattr(map.nodes[proposal.subject], name, value)
        if proposal.kind == "unlink":
            del map.links[proposal.subject]
    map.take_out([id for proposal in proposals for id in proposal.ids])
    map.arrange()
    wanted = {proposal.subject for proposal in proposals if proposal.kind == "link"}
    map.add_links(
        link
        for link in pairing.links("prerequisite")
        if link.id in wanted or (link.ends & added and link.id not in map.refused)
    )
    map.add_links(
        link
        for each in proposals
        if (link := each.link) and link.by_teacher and link.ends <= map.nodes.keys()
    )


def accept_all(
    map: ConceptMap, forest: Forest, in_use: Collection[str], suggested: Collection[Link] = ()
) -> None:
    for _round in range(ROUNDS):
        if proposals := propose(map, forest, in_use, suggested):
            accept(map, forest, proposals)


def decline(map: ConceptMap, forest: Forest, proposals: list[Proposal]) -> None:
    pairing = Pairing(map, forest)
    for proposal in proposals:
        for concept in proposal.found:
            node = _new_node(concept, pairing)
            map.deleted[node.id] = node
        for name in proposal.values:
            node = map.nodes[proposal.subject]
            node.set_by_teacher(**{name: getattr(node, name)})
        for id in proposal.ids:
            map.nodes[id].set_by_teacher(name=map.nodes[id].name)
        if proposal.kind == "unlink":
            map.links[proposal.subject].by_teacher = True
        elif proposal.link:
            map.refused[proposal.link.id] = proposal.link


def follow(map: ConceptMap, forest: Forest, in_use: Collection[str]) -> None:
    """Make a map that nobody has edited say what the material says, in the material's order."""
    accept_all(map, forest, in_use)
    pairing = Pairing(map, forest)
    taught = dict.fromkeys(id for concept in forest.concepts if (id := pairing.on_map(concept.id)))
    in_order = iter(taught)
    # What stays without a lesson keeps its place.
    ids = [next(in_order) if id in taught else id for id in map.nodes]
    map.nodes = {id: map.nodes[id] for id in ids}
    map.arrange()
    map.links |= {link.id: link for link in pairing.links("prerequisite") if link.id in map.links}


def _new_node(concept: Concept, pairing: Pairing) -> Node:
    id = concept.id
    while id in pairing.map.nodes or id in pairing.map.deleted:
        id = concept_id(id)
    return Node(
        id=id,
        name=concept.name,
        parent=pairing.on_map(concept.parent),
        definition=concept.definition,
        origin=concept.id,
        found_as=pairing.found_as(concept),
    )


def _taught_before(concept: Concept, node: Node, pairing: Pairing) -> str | None:
    last = None
    for other in pairing.forest.concepts:
        if other is concept:
            break
        if other.parent == concept.parent and (id := pairing.on_map(other.id)):
            last = id if pairing.map.nodes[id].parent == node.parent else last
    return last


def _additions(pairing: Pairing) -> Iterator[Proposal]:
    map, concepts = pairing.map, pairing.forest.concepts
    shown = {pairing.root_of(concept).id for concept in concepts if pairing.on_map(concept.id)}
    groups: dict[str, list[Concept]] = defaultdict(list)
    top: dict[str | None, str] = {}
    for concept in concepts:
        root = pairing.root_of(concept).id
        # A topic that was deleted or declined as a whole gets no new parts.
        if concept.id not in pairing.nodes and (root in shown or root not in pairing.nodes):
            top[concept.id] = top.get(concept.parent, concept.id)
            groups[top[concept.id]].append(concept)
    for id, found in groups.items():
        first, *parts = found
        parent = pairing.on_map(first.parent)
        title = quoted(first.name)
        if parent:
            title = _("{name} in {other}").format(name=title, other=map.quoted(parent))
        details = [_with([part.name for part in parts]) or first.definition]
        details += [_("From {lesson}").format(lesson=source.lesson) for source in first.sources[:1]]
        yield Proposal("add", id, title, details, found=found)


def _revisions(pairing: Pairing) -> Iterator[Proposal]:
    map = pairing.map
    for concept in pairing.forest.concepts:
        node = pairing.nodes.get(concept.id)
        if node is None or node.id not in map.nodes:
            continue
        changes: dict[str, tuple[str | None, str]] = {}
        if node.name not in (concept.name, pairing.own_name(concept)):
            changes["name"] = concept.name, _("New name: {name}").format(name=concept.name)
        if concept.definition and concept.definition != node.definition:
            changes["definition"] = (
                concept.definition,
                _("New definition: {definition}").format(definition=concept.definition),
            )
        parent = pairing.on_map(concept.parent)
        if parent and parent != node.parent and parent not in map.under(node.id):
            changes["parent"] = parent, _("Becomes part of {name}").format(name=map.quoted(parent))
        elif node.parent and not concept.parent:
            changes["parent"] = None, _("Becomes a topic of its own")
        if changes := {name: change for name, change in changes.items() if name not in node.edited}:
            details = [detail for _value, detail in changes.values()]
            values = {name: value for name, (value, _detail) in changes.items()}
            yield Proposal("revise", node.id, map.quoted(node.id), details, values=values)


def _removals(pairing: Pairing, in_use: Collection[str]) -> Iterator[Proposal]:
    map = pairing.map
    staying = {*pairing.standing_for(), *in_use}
    staying |= {end for link in map.links.values() if link.by_teacher for end in link.ends}
    for node in reversed(map.nodes.values()):
        if node.edited or not node.origin:
            staying.add(node.id)
        if node.id in staying and node.parent:
            staying.add(node.parent)
    for node in map.nodes.values():
        if node.id not in staying and (node.parent is None or node.parent in staying):
            ids = map.under(node.id)
            parts = _with([map.nodes[id].name for id in ids[1:]])
            details = [parts, _("Your material no longer has it.")]
            yield Proposal("remove", node.id, map.quoted(node.id), details, ids=ids)


def _relinkings(pairing: Pairing, suggested: Collection[Link]) -> Iterator[Proposal]:
    map = pairing.map
    found = {link.id: link for link in pairing.links("prerequisite")}
    taught = pairing.standing_for().keys()
    trial = ConceptMap(links=map.links.copy())
    trial.add_links(link for link in found.values() if link.id not in map.refused)
    # As the teacher's own once accepted, since the material would propose to remove them.
    trial.add_links(
        link.model_copy(update={"by_teacher": True})
        for link in suggested
        if link.id not in map.refused and link.ends <= map.nodes.keys()
    )
    for link in trial.links.values():
        title = builds_on(map, link.second, link.first)
        if link.id not in map.links:
            yield Proposal("link", link.id, title, [link.reason], link=link)
        elif link.kind == "related" or link.by_teacher:
            continue
        elif link.id not in found and link.ends <= taught:
            yield Proposal("unlink", link.id, title, [_("Your material no longer suggests it.")])


def _with(parts: list[str]) -> str:
    return _("With: {parts}").format(parts="; ".join(parts)) if parts else ""

"""A teacher's edits. Each changes the map in place and says what it did.

After `Refused` the map may be half changed, and is to be thrown away.
"""

from collections.abc import Collection
from itertools import pairwise

from foke_core.forest.editing.values import ConceptMap, Kind, Link, Node, Place, Refused
from foke_core.formats.map_file import folded

OWN_REASON = "A teacher linked them."


def add(map: ConceptMap, id: str, name: str, definition: str, parent: str | None) -> str:
    if parent:
        map.node(parent)
    node = map.nodes[id] = Node(id=id, name=name)
    node.set_by_teacher(name=name, parent=parent)
    if definition:
        node.set_by_teacher(definition=definition)
    _settle(map, node)
    return f"Added {map.quoted(id)}"


def describe(map: ConceptMap, id: str, name: str, definition: str) -> str:
    node, was = map.node(id), map.quoted(id)
    if definition != node.definition:
        node.set_by_teacher(definition=definition)
    if name == node.name:
        return f"Changed the definition of {was}"
    node.set_by_teacher(name=name)
    _settle(map, node)
    return f"Renamed {was} to {map.quoted(id)}"


def set_sources(map: ConceptMap, id: str, sources: list[Place]) -> str:
    if sources != map.node(id).sources:
        map.node(id).set_by_teacher(sources=sources)
    return f"Chose the material for {map.quoted(id)}"


def move(map: ConceptMap, id: str, parent: str | None) -> str:
    node = map.node(id)
    if parent != node.parent:
        if parent and map.node(parent).id == id:
            raise Refused("A concept cannot be part of itself.")
        node.set_by_teacher(parent=parent)
        map.nodes[id] = map.nodes.pop(id)
        _settle(map, node)
    if parent:
        return f"Moved {map.quoted(id)} into {map.quoted(parent)}"
    return f"Made {map.quoted(id)} a topic of its own"


def shift(map: ConceptMap, id: str, *, later: bool) -> str:
    """Swap a concept with the sibling that is taught next before or after it."""
    node = map.node(id)
    siblings = map.children()[node.parent]
    place = siblings.index(node) + (1 if later else -1)
    if not 0 <= place < len(siblings):
        raise Refused(f"{map.quoted(id)} is already {'last' if later else 'first'}.")
    other = siblings[place]
    first, second = (other, node) if later else (node, other)
    map.put(second, after=first.id)
    map.arrange()
    return f"Moved {map.quoted(id)} {'after' if later else 'before'} {map.quoted(other.id)}"


def merge(map: ConceptMap, id: str, into: str) -> str:
    node, heir = map.node(id), map.node(into)
    if id == into:
        raise Refused("Choose another concept to merge it into.")
    summary = f"Merged {map.quoted(id)} into {map.quoted(into)}"
    if into in map.under(id):
        heir.set_by_teacher(parent=node.parent)
        map.put(heir, after=id)
    for part in map.children()[id]:
        part.set_by_teacher(parent=into)
    heir.sources += [place for place in node.sources if place not in heir.sources]
    if "sources" in node.edited:
        heir.set_by_teacher(sources=heir.sources)
    if node.definition and not heir.definition:
        heir.set_by_teacher(definition=node.definition)
    heir.set_by_teacher(name=heir.name)

    links = [link.redirected(id, into) for link in map.links.values() if id in link.ends]
    refused = [link.redirected(id, into) for link in map.refused.values() if id in link.ends]
    map.take_out([id])
    map.deleted[id] = node.model_copy(update={"merged_into": into})
    map.arrange()
    for link in links:
        if link.by_teacher and link.id in map.links:
            map.links[link.id].by_teacher = True
    wanted = (link for link in links if link.by_teacher or link.id not in map.refused)
    circular = [link for link, _ in map.add_links(wanted)]
    refused += [*map.refused.values(), *circular]
    map.refused = {link.id: link for link in refused if link.id not in map.links}
    if circular:
        lost = " and ".join(described(map, link) for link in circular)
        return f"{summary}, leaving out {lost}, which would have gone in a circle"
    return summary


def split(map: ConceptMap, id: str, new_id: str, name: str, sources: Collection[Place]) -> str:
    """Make a sibling that has the same prerequisites, and takes some of the passages."""
    node = map.node(id)
    new = Node(id=new_id, name=name)
    new.set_by_teacher(name=name, parent=node.parent)
    if taken := [place for place in node.sources if place in sources]:
        new.set_by_teacher(sources=taken)
        # Two concepts may be taught in one passage, so the last is shared rather than moved.
        if left := [place for place in node.sources if place not in taken]:
            node.set_by_teacher(sources=left)
    map.put(new, after=id)
    _settle(map, new)
    own = [x for x in map.links.values() if x.kind == "prerequisite" and id in x.ends]
    map.add_links(x.redirected(id, new_id).model_copy(update={"by_teacher": True}) for x in own)
    return f"Split {map.quoted(new_id)} from {map.quoted(id)}"


def delete(map: ConceptMap, id: str, *, with_parts: bool) -> str:
    map.node(id)
    ids = map.under(id) if with_parts else [id]
    summary = f"Deleted {map.quoted(id)}" + (" with its parts" if len(ids) > 1 else "")
    staying = [part for part in map.children()[id] if part.id not in ids]
    map.deleted |= {node.id: node for node in map.take_out(ids)}
    for part in staying:
        part.set_by_teacher(parent=part.parent)
    return summary


def link(map: ConceptMap, kind: Kind, first: str, second: str, reason: str = "") -> str:
    if map.node(first) is map.node(second):
        raise Refused("A concept cannot be linked to itself.")
    reason = (reason or OWN_REASON) if kind == "prerequisite" else ""
    new = Link(kind=kind, first=first, second=second, reason=reason, by_teacher=True)
    map.links.pop(new.id, None)
    add_own_links(map, [new])
    return f"Linked {described(map, new)}"


def add_own_links(map: ConceptMap, links: list[Link]) -> None:
    for closing, circle in map.add_links(links):
        start = circle.index(closing.second)
        walk = circle[start:-1] + circle[:start]
        steps = [f"{map.quoted(b)} builds on {map.quoted(a)}" for a, b in pairwise(walk)]
        raise Refused(
            f"{map.quoted(closing.second)} cannot build on {map.quoted(closing.first)}, because "
            f"{', and '.join(reversed(steps))}. Students would have nowhere to start. "
            "Remove one of those links first."
        )
    for added in links:
        map.refused.pop(added.id, None)


def unlink(map: ConceptMap, link_id: str) -> str:
    if link_id not in map.links:
        raise Refused("That link is no longer on the map.")
    map.refused[link_id] = removed = map.links.pop(link_id)
    return f"Unlinked {described(map, removed)}"


def described(map: ConceptMap, link: Link) -> str:
    word = "before" if link.kind == "prerequisite" else "and"
    return f"{map.quoted(link.first)} {word} {map.quoted(link.second)}"


def _settle(map: ConceptMap, node: Node) -> None:
    """After a concept was named or placed."""
    if not node.name.strip():
        raise Refused("A concept needs a name.")
    map.arrange()
    for other in map.children()[node.parent]:
        if other is not node and folded(other.name) == folded(node.name):
            place = map.quoted(node.parent) if node.parent else "The map"
            raise Refused(f"{place} already has “{other.name}”. Merge the two, or rename one.")

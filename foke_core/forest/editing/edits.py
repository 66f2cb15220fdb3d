"""A teacher's edits. Each changes the map in place and says what it did.

After `Refused` the map may be half changed, and is to be thrown away.
"""

from collections.abc import Collection
from itertools import pairwise

from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.forest.editing.values import ConceptMap, Kind, Link, Node, Place, Refused
from foke_core.formats.maps.values import folded

OWN_REASON = gettext_noop("A teacher linked them.")


def add(map: ConceptMap, id: str, name: str, definition: str, parent: str | None) -> str:
    if parent:
        map.node(parent)
    node = map.nodes[id] = Node(id=id, name=name)
    node.set_by_teacher(name=name, parent=parent)
    if definition:
        node.set_by_teacher(definition=definition)
    _settle(map, node)
    return _("Added {name}").format(name=map.quoted(id))


def describe(map: ConceptMap, id: str, name: str, definition: str) -> str:
    node, was = map.node(id), map.quoted(id)
    if definition != node.definition:
        node.set_by_teacher(definition=definition)
    if name == node.name:
        return _("Changed the definition of {name}").format(name=was)
    node.set_by_teacher(name=name)
    _settle(map, node)
    return _("Renamed {old} to {new}").format(old=was, new=map.quoted(id))


def set_sources(map: ConceptMap, id: str, sources: list[Place]) -> str:
    if sources != map.node(id).sources:
        map.node(id).set_by_teacher(sources=sources)
    return _("Chose the material for {name}").format(name=map.quoted(id))


def move(map: ConceptMap, id: str, parent: str | None) -> str:
    node = map.node(id)
    if parent != node.parent:
        if parent and map.node(parent).id == id:
            raise Refused(_("A concept cannot be part of itself."))
        node.set_by_teacher(parent=parent)
        map.nodes[id] = map.nodes.pop(id)
        _settle(map, node)
    if parent:
        return _said(map, _("Moved {name} into {other}"), id, parent)
    return _("Made {name} a topic of its own").format(name=map.quoted(id))


def shift(map: ConceptMap, id: str, *, later: bool) -> str:
    """Swap a concept with the sibling that is taught next before or after it."""
    node = map.node(id)
    siblings = map.children()[node.parent]
    place = siblings.index(node) + (1 if later else -1)
    if not 0 <= place < len(siblings):
        told = _("{name} is already last.") if later else _("{name} is already first.")
        raise Refused(told.format(name=map.quoted(id)))
    other = siblings[place]
    first, second = (other, node) if later else (node, other)
    map.put(second, after=first.id)
    map.arrange()
    told = _("Moved {name} after {other}") if later else _("Moved {name} before {other}")
    return _said(map, told, id, other.id)


def merge(map: ConceptMap, id: str, into: str) -> str:
    node, heir = map.node(id), map.node(into)
    if id == into:
        raise Refused(_("Choose another concept to merge it into."))
    summary = _said(map, _("Merged {name} into {other}"), id, into)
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
    circular = [link for link, _circle in map.add_links(wanted)]
    refused += [*map.refused.values(), *circular]
    map.refused = {link.id: link for link in refused if link.id not in map.links}
    if circular:
        lost = "; ".join(described(map, link) for link in circular)
        return _("{done}, leaving out {links}, which would have gone in a circle").format(
            done=summary, links=lost
        )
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
    return _said(map, _("Split {name} from {other}"), new_id, id)


def delete(map: ConceptMap, id: str, *, with_parts: bool) -> str:
    map.node(id)
    ids = map.under(id) if with_parts else [id]
    told = _("Deleted {name} with its parts") if ids[1:] else _("Deleted {name}")
    summary = told.format(name=map.quoted(id))
    staying = [part for part in map.children()[id] if part.id not in ids]
    map.deleted |= {node.id: node for node in map.take_out(ids)}
    for part in staying:
        part.set_by_teacher(parent=part.parent)
    return summary


def link(map: ConceptMap, kind: Kind, first: str, second: str, reason: str = "") -> str:
    if map.node(first) is map.node(second):
        raise Refused(_("A concept cannot be linked to itself."))
    reason = (reason or _(OWN_REASON)) if kind == "prerequisite" else ""
    new = Link(kind=kind, first=first, second=second, reason=reason, by_teacher=True)
    map.links.pop(new.id, None)
    add_own_links(map, [new])
    return _("Linked {link}").format(link=described(map, new))


def add_own_links(map: ConceptMap, links: list[Link]) -> None:
    for closing, circle in map.add_links(links):
        start = circle.index(closing.second)
        walk = circle[start:-1] + circle[:start]
        joiner = _("and")
        steps = [builds_on(map, b, a) for a, b in pairwise(walk)]
        told = _(
            "{name} cannot build on {other}, because {steps}. Students would have nowhere to "
            "start. Remove one of those links first."
        )
        because = f", {joiner} ".join(reversed(steps))
        raise Refused(_said(map, told, closing.second, closing.first, steps=because))
    for added in links:
        map.refused.pop(added.id, None)


def unlink(map: ConceptMap, link_id: str) -> str:
    if link_id not in map.links:
        raise Refused(_("That link is no longer on the map."))
    map.refused[link_id] = removed = map.links.pop(link_id)
    return _("Unlinked {link}").format(link=described(map, removed))


def described(map: ConceptMap, link: Link) -> str:
    told = _("{name} before {other}") if link.kind == "prerequisite" else _("{name} and {other}")
    return _said(map, told, link.first, link.second)


def builds_on(map: ConceptMap, id: str, other: str) -> str:
    return _said(map, _("{name} builds on {other}"), id, other)


def _said(map: ConceptMap, sentence: str, id: str, other: str, **more: str) -> str:
    return sentence.format(name=map.quoted(id), other=map.quoted(other), **more)


def _settle(map: ConceptMap, node: Node) -> None:
    """After a concept was named or placed."""
    if not node.name.strip():
        raise Refused(_("A concept needs a name."))
    map.arrange()
    for other in map.children()[node.parent]:
        if other is not node and folded(other.name) == folded(node.name):
            place = map.quoted(node.parent) if node.parent else _("The map")
            raise Refused(
                _("{place} already has “{name}”. Merge the two, or rename one.").format(
                    place=place, name=other.name
                )
            )

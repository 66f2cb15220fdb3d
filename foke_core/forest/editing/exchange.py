"""Between a map and what a map file holds."""

import json
from collections import defaultdict
from collections.abc import Collection

from foke_core.content.translation import gettext as _
from foke_core.content.translation import ngettext
from foke_core.forest.editing import edits
from foke_core.forest.editing.material import Material
from foke_core.forest.editing.values import ConceptMap, Link, Node
from foke_core.forest.trees import concept_id
from foke_core.forest.values import Concept, Forest, Prerequisite, Related, Source
from foke_core.formats.maps.values import Entry, MapFile, PrerequisiteEntry, RelatedEntry, folded


def as_forest(map: ConceptMap) -> Forest:
    forest = Forest(concepts=[Concept(**node.model_dump()) for node in map.nodes.values()])
    lessons = {n.id: n.sources[0].lesson for n in map.nodes.values() if n.sources and not n.parent}
    for x in map.links.values():
        if x.kind == "related":
            forest.related.append(Related(first=x.first, second=x.second, similarity=x.confidence))
            continue
        link = Prerequisite(
            before=x.first, after=x.second, confidence=x.confidence, reason=x.reason
        )
        forest.prerequisites.append(link)
        before, after = lessons.get(x.first), lessons.get(x.second)
        if before and after and before != after:
            names = {"before": before, "after": after}
            forest.lesson_prerequisites.append(link.model_copy(update=names))
    return forest


def as_file(map: ConceptMap) -> MapFile:
    """Unchecked, since the limits on what is read must not stop an export."""
    forest = as_forest(map)
    return MapFile.model_construct(
        concepts=[Entry.model_construct(**dict(concept)) for concept in forest.concepts],
        prerequisites=[PrerequisiteEntry.model_construct(**dict(x)) for x in forest.prerequisites],
        related=[RelatedEntry.model_construct(**dict(x)) for x in forest.related],
    )


def write_json(forest: Forest) -> str:
    written = forest.model_dump(exclude={"versions"})
    for concept in written["concepts"]:
        concept["sections"] = concept["sources"]
        concept["sources"] = list(dict.fromkeys(place["lesson"] for place in concept["sections"]))
    return json.dumps(written, indent=1) + "\n"


def import_map(
    map: ConceptMap, file: MapFile, material: Material, *, replace: bool, in_use: Collection[str]
) -> str:
    """Add what the file holds. With `replace`, also remove the rest, except what is `in_use`."""
    known = len(map.nodes)
    ids = _identify(map, file)
    for entry in file.concepts:
        node = map.nodes[ids[entry.id]]
        given: dict[str, object] = {"name": entry.name, "definition": entry.definition}
        given["parent"] = ids[entry.parent] if entry.parent else None
        for name, value in given.items():
            # A blank cell empties a field only when the file is to be the whole map.
            if value != getattr(node, name) and (value or (replace and name in file.fields)):
                node.set_by_teacher(**{name: value})
        sources = material.places(Source(**source.model_dump()) for source in entry.sources)
        if sources and not node.sources:
            node.set_by_teacher(sources=sources)
    added = len(map.nodes) - known
    summary = ngettext(
        "Imported {count} concept, {new} of them new",
        "Imported {count} concepts, {new} of them new",
        len(ids),
    ).format(count=len(ids), new=added)

    links = [
        Link(
            kind="prerequisite",
            first=ids[x.before],
            second=ids[x.after],
            confidence=x.confidence,
            reason=x.reason or _(edits.OWN_REASON),
            by_teacher=True,
        )
        for x in file.prerequisites
    ] + [
        Link(
            kind="related",
            first=ids[x.first],
            second=ids[x.second],
            confidence=x.similarity,
            by_teacher=True,
        )
        for x in file.related
    ]
    map.arrange()
    if replace:
        summary += _keep_only(map, list(ids.values()), links, file.fields, in_use)
    edits.add_own_links(map, links)
    return summary


def _identify(map: ConceptMap, file: MapFile) -> dict[str, str]:
    """The map's id for each entry: that of the concept with its id or name, or of a new one."""
    ids = {entry.id: entry.id for entry in file.concepts if entry.id in map.nodes}
    free = defaultdict(list)
    for node in map.nodes.values():
        if node.id not in ids:
            free[folded(node.name)].append(node)
    names = {entry.id: folded(entry.name) for entry in file.concepts}

    def parent_name(node: Node) -> str | None:
        return folded(map.nodes[node.parent].name) if node.parent else None

    for exactly in (True, False):
        for entry in file.concepts:
            namesakes = free[names[entry.id]]
            for node in namesakes if entry.id not in ids else []:
                if not exactly or parent_name(node) == names.get(entry.parent or ""):
                    ids[entry.id] = node.id
                    namesakes.remove(node)
                    break
    for entry in file.concepts:
        if entry.id not in ids:
            id = concept_id("imported", entry.id, entry.name)
            while id in map.nodes or id in map.deleted:
                id = concept_id(id)
            map.nodes[id] = Node(id=id, name=entry.name, edited=["name", "parent"])
            ids[entry.id] = id
    return {entry.id: ids[entry.id] for entry in file.concepts}


def _keep_only(
    map: ConceptMap, ids: list[str], links: list[Link], fields: set[str], in_use: Collection[str]
) -> str:
    listed, wanted = set(ids), {link.id for link in links}
    others = [id for id in map.nodes if id not in listed]
    gone = map.take_out([id for id in others if id not in in_use])
    map.deleted |= {node.id: node for node in gone}
    for link in list(map.links.values()):
        if link.kind in fields and link.id not in wanted and link.ends <= listed:
            edits.unlink(map, link.id)
    map.nodes = {id: map.nodes[id] for id in [*ids, *map.nodes]}
    map.arrange()
    kept = len(others) - len(gone)
    told = _(", and removed {gone} but kept {kept} in use") if kept else _(", and removed {gone}")
    return told.format(gone=len(gone), kept=kept)

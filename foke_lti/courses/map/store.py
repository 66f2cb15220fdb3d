"""Between the map as a value and its rows. Only what differs is written."""

from typing import Any

from django.db.models import F, TextField, Value
from django.db.models.functions import Cast, Concat

from foke_core.forest.editing.material import Material
from foke_core.forest.editing.values import ConceptMap, Link, Node
from foke_core.forest.values import Forest
from foke_lti.courses.models import Concept, Course, MapState, Prerequisite, Related

BATCH = 500
_SHARED = {"name", "definition", "sources", "resources", "origin", "found_as", "edited"}


def lock(course: Course) -> None:
    """Held to the end of the transaction by all that changes the map or the tags."""
    MapState.objects.bulk_create([MapState(course=course)], ignore_conflicts=True)
    MapState.objects.filter(course=course).update(revision=F("revision"))


def state_of(course: Course) -> MapState:
    return MapState.objects.filter(course=course).first() or MapState(course=course)


def material_of(state: MapState) -> Material:
    return Material(Forest.model_validate(state.built), state.headings)


def suggested_in(state: MapState) -> list[Link]:
    return [Link.model_validate(link) for link in state.suggested]


def load(state: MapState) -> ConceptMap:
    return load_with_ids(state)[0]


def load_with_ids(state: MapState) -> tuple[ConceptMap, dict[str, int]]:
    rows = state.course.concepts.values("id", "key", "parent__key", *_SHARED)
    ids = {row["key"]: row.pop("id") for row in rows}
    nodes = [Node(id=row.pop("key"), parent=row.pop("parent__key"), **row) for row in rows]
    deleted = [Node.model_validate(node) for node in state.deleted]
    refused = [Link.model_validate(link) for link in state.refused]
    map = ConceptMap(
        nodes={node.id: node for node in nodes},
        deleted={node.id: node for node in deleted},
        refused={link.id: link for link in refused},
    )
    map.arrange()
    # A page reads without the lock, so a link may be newer than the concepts. And a course that
    # was copied into another may have brought a link that closes a circle.
    map.add_links(link for link in _links(state.course).values() if link.ends <= ids.keys())
    return map, ids


def save(state: MapState, map: ConceptMap) -> bool:
    """Returns whether any concept or link changed."""
    ids, changed = _save_concepts(state.course, map)
    changed |= _save_links(state.course, map, ids)
    state.deleted = [node.model_dump() for node in map.deleted.values()]
    state.refused = [link.model_dump() for link in map.refused.values()]
    state.revision += changed
    state.save()
    return changed


def make_room_for_copy(source: Course, target: Course) -> None:
    """Before a course's rows are copied into another, which may have had a map of its own."""
    lock(target)
    coming = Concept.with_removed.filter(course=source).values("key")
    # Else what is copied would point to a hidden row.
    hidden = Concept.with_removed.filter(course=target, removed=True, key__in=coming)
    hidden.update(key=Concat(Value("row "), Cast("id", TextField())))
    theirs, own = state_of(source), state_of(target)
    live = set(source.concepts.values_list("key", flat=True))
    there = set(target.concepts.values_list("key", flat=True))
    own.deleted = [node for node in own.deleted if node["id"] not in live]
    own.deleted += [node for node in theirs.deleted if node["id"] not in there]
    own.refused += theirs.refused
    own.save()


def _save_concepts(course: Course, map: ConceptMap) -> tuple[dict[str, int], bool]:
    stored = Concept.with_removed.filter(course=course)
    rows = {row.key: row for row in stored}
    new = [Concept(course=course, key=id) for id in map.nodes if id not in rows]
    rows |= {row.key: row for row in Concept.objects.bulk_create(new, batch_size=BATCH)}
    lessons = dict(course.lessons.values_list("name", "id"))

    wanted: dict[str, dict[str, Any]] = {
        key: {"removed": True, "parent_id": None, "lesson_id": None} for key in rows
    }
    for position, node in enumerate(map.nodes.values()):
        first = node.sources[0] if node.sources else None
        wanted[node.id] = node.model_dump(include=_SHARED) | {
            "removed": False,
            "position": position,
            "parent_id": rows[node.parent].id if node.parent else None,
            "lesson_id": lessons.get(first.lesson) if first else None,
            "section": first.section if first else 0,
        }
    changed, fields = [], set()
    for key, values in wanted.items():
        if differing := {name for name in values if getattr(rows[key], name) != values[name]}:
            vars(rows[key]).update(values)
            changed.append(rows[key])
            fields |= differing
    if changed:
        # An upsert, since `bulk_update` takes seconds for a few hundred rows.
        Concept.with_removed.bulk_create(
            changed,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=sorted(fields),
            batch_size=BATCH,
        )
    return {key: row.id for key, row in rows.items()}, bool(changed)


def _links(course: Course) -> dict[tuple[str, int], Link]:
    """By kind and row id."""
    needs = Prerequisite.objects.filter(after__course=course).order_by("id")
    related = Related.objects.filter(first__course=course).order_by("id")
    found = {}
    for id, first, second, confidence, reason, own in needs.values_list(
        "id", "before__key", "after__key", "confidence", "reason", "by_teacher"
    ):
        found["prerequisite", id] = Link(
            kind="prerequisite",
            first=first,
            second=second,
            confidence=confidence,
            reason=reason,
            by_teacher=own,
        )
    for id, first, second, confidence, own in related.values_list(
        "id", "first__key", "second__key", "similarity", "by_teacher"
    ):
        found["related", id] = Link(
            kind="related", first=first, second=second, confidence=confidence, by_teacher=own
        )
    return found


def _save_links(course: Course, map: ConceptMap, ids: dict[str, int]) -> bool:
    stored = _links(course)
    stale = [row for row, link in stored.items() if map.links.get(link.id) != link]
    standing = {link.id: link for link in stored.values()}
    new = [link for link in map.links.values() if standing.get(link.id) != link]
    Prerequisite.objects.filter(id__in=[id for kind, id in stale if kind != "related"]).delete()
    Related.objects.filter(id__in=[id for kind, id in stale if kind == "related"]).delete()
    Prerequisite.objects.bulk_create(
        Prerequisite(
            before_id=ids[link.first],
            after_id=ids[link.second],
            confidence=link.confidence,
            reason=link.reason,
            by_teacher=link.by_teacher,
        )
        for link in new
        if link.kind == "prerequisite"
    )
    Related.objects.bulk_create(
        Related(
            first_id=ids[link.first],
            second_id=ids[link.second],
            similarity=link.confidence,
            by_teacher=link.by_teacher,
        )
        for link in new
        if link.kind == "related"
    )
    return bool(stale or new)

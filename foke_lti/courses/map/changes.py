"""Every change to a course's map: a teacher's edit, its undoing, and a new forest."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from foke_core.forest.editing import proposals
from foke_core.forest.editing.material import refresh
from foke_core.forest.editing.values import ConceptMap, Link, Refused
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.map import store, tags, ties
from foke_lti.courses.models import Concept, Course, MapEdit, Tag
from foke_lti.courses.signals import course_changed

UNDO_STEPS = 100


class Change:
    """The map, locked and loaded, and what else is to happen when it is saved."""

    def __init__(self, course: Course) -> None:
        store.lock(course)
        self.course, self.state = course, store.state_of(course)
        self.map, self.material = store.load(self.state), store.material_of(self.state)
        self.summary = ""
        self.merged: dict[str, str] = {}  # its tags, set work and readings go to the other
        self.heirs: dict[str, str] = {}  # its tags and set work do
        self.split: dict[str, str] = {}  # the other shares its set work and readings
        self.picked: Collection[int] = ()  # the questions that go with a split
        self._was = set(self.map.nodes)

    def proposals(self) -> list[proposals.Proposal]:
        suggested = store.suggested_in(self.state)
        return proposals.propose(self.map, self.material.forest, in_use(self.course), suggested)

    def save(self) -> dict[str, object]:
        """Returns its effects, which undo needs."""
        refresh(self.map, self.material)
        self.state.proposals = len(self.proposals())
        changed = store.save(self.state, self.map)
        ids = dict(Concept.with_removed.filter(course=self.course).values_list("key", "id"))

        def by_id(keys: dict[str, str]) -> dict[int, int]:
            return {ids[old]: ids[new] for old, new in keys.items()}

        gone: dict[int, int | None] = {ids[key]: None for key in self._was - self.map.nodes.keys()}
        retagged = tags.pass_on(self.course, gone | by_id(self.merged | self.heirs))
        for old, new in by_id(self.split).items():
            retagged += tags.hand_over(self.course, self.picked, old, new)
        copies = ties.pass_on(by_id(self.merged | self.split))
        copies += ties.pass_on(by_id(self.heirs), only_set_work=True)
        if changed:
            course_changed.send(Course, course=self.course)
            tag_course.owe(self.course.id)
        added = sorted(self.map.nodes.keys() - self._was)
        return {"tags": retagged, "copies": copies, "split": self.split, "added": added}


def in_use(course: Course, *, or_kept: bool = True) -> set[str]:
    """The keys of concepts that a teacher has confirmed a question for, or has set work on."""
    confirmed = Tag.objects.filter(question__course=course, question__confirmed=True)
    keys = {*confirmed.values_list("concept__key", flat=True).order_by().distinct()}
    if or_kept:
        keys.update(course.concepts.filter(kept=True).values_list("key", flat=True))
    return keys | {key for key, _title in ties.set_work(course)}


@contextmanager
def editing(course: Course) -> Iterator[Change]:
    """One step that can be undone. If the block raises, nothing has changed."""
    with transaction.atomic():
        change = Change(course)
        before = change.map.model_dump_json()
        yield change
        if change.map.model_dump_json() == before:
            change.summary = _("Nothing needed changing")
            return
        change.state.edited = True
        change.state.revision += 1
        course.map_edits.create(
            summary=change.summary, before=zlib.compress(before.encode()), effects=change.save()
        )
        old = course.map_edits.order_by("-id").values_list("id", flat=True)[UNDO_STEPS:]
        course.map_edits.filter(id__in=list(old)).delete()


@transaction.atomic
def suggest_links(course: Course, links: list[Link]) -> None:
    """Replace the prerequisites that students' answers suggest. They always wait for a teacher."""
    change = Change(course)
    state, suggested = change.state, [link.model_dump() for link in links]
    if suggested != state.suggested:
        state.suggested = suggested
        state.proposals = len(change.proposals())
        state.revision += 1
        state.save(update_fields=["suggested", "proposals", "revision"])


def last_edit(course: Course) -> MapEdit | None:
    return course.map_edits.only("course", "summary").order_by("id").last()


@transaction.atomic
def undo(course: Course, edit_id: int) -> str:
    """Take back the latest edit. Naming it keeps a second click from taking back another."""
    change = Change(course)
    edit = course.map_edits.order_by("id").last()
    if edit is None or edit.id != edit_id:
        raise Refused(_("That is no longer the latest change, so nothing was undone."))
    now, change.map = change.map, ConceptMap.model_validate_json(zlib.decompress(edit.before))
    tags.take_back(course, edit.effects["tags"])
    ties.take_back(edit.effects["copies"])
    change.merged = {new: old for old, new in edit.effects["split"].items()}

    # What the edit added may have been put to use since, and a course copy may have added more.
    added = set(edit.effects["added"])
    needed = (in_use(course, or_kept=False) & added) - change.merged.keys()
    _carry_over(now, change.map, needed | (now.nodes.keys() - added))
    change.state.revision += 1
    change.save()
    edit.delete()
    names = ", ".join(now.quoted(key) for key in now.nodes if key in needed)
    told = _("Undone: {edit}")
    if names:
        told = _("Undone: {edit}. Kept {names}, which your questions or practice now use")
    return told.format(edit=edit.summary, names=names)


def _carry_over(now: ConceptMap, earlier: ConceptMap, keys: set[str]) -> None:
    missing = keys - earlier.nodes.keys()
    for node in now.nodes.values():
        if node.id in missing:
            node.parent = node.parent if node.parent in earlier.nodes else None
            earlier.nodes[node.id] = node
            earlier.deleted.pop(node.id, None)
    earlier.arrange()
    links = now.links.values()
    earlier.add_links(x for x in links if x.ends & missing and x.ends <= earlier.nodes.keys())


def is_settled(course: Course) -> bool:
    """Whether changes to the map now wait for the teacher."""
    edited = store.state_of(course).edited
    return edited or (course.concepts.exists() and ties.used_by_students(course))

"""The edits that reach beyond the map itself. Each returns a line on what it did."""

from collections.abc import Collection
from uuid import uuid4

from django.utils.translation import gettext as _

from foke_core.forest.editing import edits, exchange, proposals
from foke_core.forest.editing.values import Place, Refused
from foke_core.formats.maps.values import MapFile
from foke_lti.courses.map import store, ties
from foke_lti.courses.map.changes import editing, in_use
from foke_lti.courses.models import Course


def new_key() -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return f"t{uuid4().hex[:15]}"


def merge(course: Course, key: str, into: str) -> str:
    with editing(course) as change:
        change.summary = edits.merge(change.map, key, into)
        change.merged = {key: into}
    return change.summary


def split(
    course: Course, key: str, name: str, sources: Collection[Place], questions: Collection[int]
) -> str:
    with editing(course) as change:
        change.split, change.picked = {key: new_key()}, questions
        change.summary = edits.split(change.map, key, change.split[key], name, sources)
    return change.summary


def delete(course: Course, key: str, *, with_parts: bool, heir: str | None) -> str:
    """Its questions and set work go to `heir`. With none, its questions go back to review."""
    with editing(course) as change:
        before = set(change.map.nodes)
        change.summary = edits.delete(change.map, key, with_parts=with_parts)
        gone = before - change.map.nodes.keys()
        if heir in gone:
            raise Refused(_("Choose a concept that stays on the map to take over."))
        if heir:
            change.heirs = dict.fromkeys(gone, change.map.node(heir).id)
        elif titles := sorted({title for key, title in ties.set_work(course) if key in gone}):
            raise Refused(
                _("Students practise it in “{title}”. Choose a concept to take over.").format(
                    title=titles[0]
                )
            )
    return change.summary


def decide(course: Course, id: str, revision: str, *, accepted: bool) -> str:
    """Accept or decline one proposed change, or "all" that were there at that `revision`."""
    with editing(course) as change:
        if id == "all" and revision != str(change.state.revision):
            raise Refused(_("The proposed changes are different now. Have another look."))
        chosen = [proposal for proposal in change.proposals() if id in ("all", proposal.id)]
        if not chosen:
            raise Refused(_("That change is no longer proposed."))
        if not accepted:
            proposals.decline(change.map, change.material.forest, chosen)
        elif id == "all":
            suggested = store.suggested_in(change.state)
            proposals.accept_all(change.map, change.material.forest, in_use(course), suggested)
        else:
            proposals.accept(change.map, change.material.forest, chosen)
        if chosen[1:]:
            told = _("Accepted {count} changes") if accepted else _("Declined {count} changes")
        else:
            told = (
                _("Accepted the change to {title}")
                if accepted
                else _("Declined the change to {title}")
            )
        change.summary = told.format(count=len(chosen), title=chosen[0].title)
    return change.summary


def import_map(course: Course, file: MapFile, *, replace: bool) -> str:
    with editing(course) as change:
        change.summary = exchange.import_map(
            change.map, file, change.material, replace=replace, in_use=in_use(course)
        )
    return change.summary

"""Rows of higher layers that point to concepts, and so must follow a merge or a split.

Such a row is copied to the concept that takes over and never moved: its own concept is only
hidden, and comes back with it on undo.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from foke_lti.courses.models import Course
from foke_lti.courses.models.changes import note_change


@dataclass(frozen=True)
class Tie:
    model: type[Model]  # with a field called `concept`
    owner: str  # the field that is unique together with it
    # For work that a teacher has set, the lookup of its title. It must keep a concept.
    title: str = ""

    def rows(self, **lookups: Any) -> QuerySet[Any]:
        return self.model._base_manager.filter(**lookups)


# Higher layers add to these when they start.
TIES: list[Tie] = []
SIGNS_OF_USE: list[Callable[[Course], bool]] = []  # whether students work with a course's map

Copy = tuple[str, int, str]  # a model, a row's id, and its values when it was made


def used_by_students(course: Course) -> bool:
    return any(sign(course) for sign in SIGNS_OF_USE)


def set_work(course: Course) -> Iterator[tuple[str, str]]:
    """A concept's key, and the title of work that is set on it."""
    for tie in TIES:
        if tie.title:
            yield from tie.rows(concept__course=course).values_list("concept__key", tie.title)


def pass_on(heirs: Mapping[int, int], *, only_set_work: bool = False) -> list[Copy]:
    copies = []
    for tie in TIES:
        if only_set_work and not tie.title:
            continue
        owner = f"{tie.owner}_id"
        have = set(tie.rows(concept__in=heirs.values()).values_list(owner, "concept"))
        new: dict[tuple[int, int], Any] = {}
        for row in tie.rows(concept__in=heirs).order_by("pk"):
            row.pk, row.concept_id = None, heirs[row.concept_id]
            if (pair := (getattr(row, owner), row.concept_id)) not in have:
                new[pair] = row
        tie.model._base_manager.bulk_create(new.values())
        copies += _as_copies(tie, ids := [row.pk for row in new.values()])
        _note(tie.rows(pk__in=ids))
    return copies


def take_back(copies: Collection[Copy]) -> None:
    """Delete copies, except those that someone has made their own since, as by reading again."""
    made = set(map(tuple, copies))
    for tie in TIES:
        ids = [id for model, id, _ in made if model == tie.model._meta.label]
        rows = tie.rows(pk__in=[copy[1] for copy in _as_copies(tie, ids) if copy in made])
        _note(rows)
        rows.delete()


def _note(rows: QuerySet[Any]) -> None:
    """The table of a many-to-many field is not `Watched`."""
    note_change(rows.order_by().values_list("concept__course", flat=True).distinct())


def _as_copies(tie: Tie, ids: list[Any]) -> list[Copy]:
    rows = tie.rows(pk__in=ids).values_list()
    return [(tie.model._meta.label, row[0], " ".join(map(str, row))) for row in rows]

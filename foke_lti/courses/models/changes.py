"""Every write to a course's map, bank or links leaves a mark, so that none is served stale."""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from django.db import models, transaction

M = TypeVar("M", bound="Watched")


class Change(models.Model):
    """A course's stamps add up to its edition. Writers only add rows, so none waits for another."""

    course_id = models.BigIntegerField(db_index=True)  # no key: deleting a course also writes some
    stamp = models.BigIntegerField()


def note_change(course_ids: Iterable[int]) -> None:
    # At random, so that no edition comes again after a rollback or a restore.
    Change.objects.bulk_create(
        Change(course_id=id, stamp=secrets.randbits(40)) for id in set(course_ids)
    )


class WatchedRows(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        if self.model.UNWATCHED.issuperset(values):
            return super().update(**values)
        with transaction.atomic(savepoint=False):
            return super().update(**values) if self._note() else 0

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic(savepoint=False):
            return super().delete() if self._note() else (0, {})

    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        with transaction.atomic(savepoint=False):
            rows = super().bulk_create(objs, *args, **kwargs)
            note_change(self.model.courses_of(rows))
            return rows

    def _note(self) -> bool:
        """False if no row matches. One that came to match later would be written with no mark."""
        path = "course" if self.model.OWNER == "course" else f"{self.model.OWNER}__course"
        note_change(courses := set(self.order_by().values_list(path, flat=True).distinct()))
        return bool(courses)


class Watched(models.Model):
    """A model from which `courses.editions.kept` may work things out."""

    OWNER: ClassVar[str] = "course"  # or a reference to a row that has a course
    UNWATCHED: ClassVar[frozenset[str]] = frozenset()  # fields that nothing kept may rest on

    objects = WatchedRows.as_manager()

    class Meta:
        abstract = True
        base_manager_name = "objects"

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic(savepoint=False):
            super().save(*args, **kwargs)
            if not self.UNWATCHED.issuperset(kwargs.get("update_fields") or ["all"]):
                note_change(self.courses_of([self]))

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic(savepoint=False):
            note_change(self.courses_of([self]))
            return super().delete(*args, **kwargs)

    @classmethod
    def courses_of(cls, rows: Iterable["Watched"]) -> Iterable[int]:
        ids = {getattr(row, f"{cls.OWNER}_id") for row in rows}
        if cls.OWNER == "course":
            return ids
        owners: Any = cls._meta.get_field(cls.OWNER).related_model
        return owners._base_manager.filter(id__in=ids).order_by().values_list("course", flat=True)

"""Copies one course's rows into another, as the inventory and the models' own fields say."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.apps import apps
from django.db.models import CASCADE, FileField, ForeignKey, Model, QuerySet, UniqueConstraint

from foke_lti.courses.models import Course
from foke_lti.integration.copying.inventory import COPIED, ONLY_WITH_NEW, RESET

BATCH = 500


def references(model: type[Model]) -> list[ForeignKey[Any, Any]]:
    return [field for field in model._meta.fields if isinstance(field, ForeignKey)]


def owners(model: type[Model]) -> list[ForeignKey[Any, Any]]:
    """The references that a row is deleted with: to its course, or else to what it is a part of."""
    found = [f for f in references(model) if f.remote_field.on_delete is CASCADE and not f.null]
    return [field for field in found if field.related_model is Course] or found


def rows_of(model: type[Model], course: Course) -> QuerySet[Any]:
    path, step = [], model
    while step is not Course:
        owner = owners(step)[0]
        path.append(owner.name)
        step = owner.remote_field.model
    return model._base_manager.filter(**{"__".join(path): course}).order_by("pk")


class Copier:
    """What the target already has under the same name or key stays as it is."""

    def __init__(self, source: Course, target: Course) -> None:
        self.source, self.target = source, target
        # By model: the target's id for each id in the source, and which of those are new.
        self.ids: dict[Any, dict[Any, Any]] = defaultdict(dict, {Course: {source.pk: target.pk}})
        self.added: dict[Any, set[Any]] = defaultdict(set, {Course: {target.pk}})
        # References to rows that are copied later: (id in the source, id that it referred to).
        self._ahead: dict[ForeignKey[Any, Any], list[tuple[Any, Any]]] = defaultdict(list)

    def run(self) -> None:
        models = [apps.get_model(label) for label in COPIED]
        for number, model in enumerate(models):
            self._copy(model, to_come=models[number:])
        for field, pairs in self._ahead.items():
            self._point_ahead(field, pairs)
        for model in models:
            self._copy_sets(model)

    def _copy(self, model: type[Model], to_come: list[type[Model]]) -> None:
        key = _natural_key(model)
        present = {
            tuple(values): pk
            for pk, *values in rows_of(model, self.target).values_list("pk", *key)
            if key
        }
        ahead = [field for field in references(model) if field.related_model in to_come]
        new = {}
        for row in rows_of(model, self.source):
            old_id, later = row.pk, {field: field.value_from_object(row) for field in ahead}
            if not self._translate(row, ahead):
                continue
            if (identity := tuple(getattr(row, name) for name in key)) in present:
                self.ids[model][old_id] = present[identity]
            elif self._belongs_to_something_new(row):
                new[old_id] = _afresh(row)
                for field, value in later.items():
                    self._ahead[field].append((old_id, value))
        model._base_manager.bulk_create(new.values(), batch_size=BATCH)
        self.ids[model] |= {old_id: row.pk for old_id, row in new.items()}
        self.added[model] = {row.pk for row in new.values()}

    def _translate(self, row: Model, ahead: list[ForeignKey[Any, Any]]) -> bool:
        """Point the row at the target's rows. False if one that it needs was not copied."""
        for field in references(type(row)):
            known = {} if field in ahead else self.ids[field.related_model]
            value = known.get(field.value_from_object(row))
            if value is None and not field.null:
                return False
            setattr(row, field.attname, value)
        return True

    def _belongs_to_something_new(self, row: Model) -> bool:
        only = ONLY_WITH_NEW.get(row._meta.label)
        return any(
            field.value_from_object(row) in self.added[field.related_model]
            for field in owners(type(row))
            if only in (None, field.name)
        )

    def _point_ahead(self, field: ForeignKey[Any, Any], pairs: list[tuple[Any, Any]]) -> None:
        own, other = self.ids[field.model], self.ids[field.related_model]
        rows = [field.model(pk=own[id], **{field.attname: other.get(to)}) for id, to in pairs if to]
        field.model._base_manager.bulk_update(rows, [field.name], batch_size=BATCH)

    def _copy_sets(self, model: type[Model]) -> None:
        for field in model._meta.many_to_many:
            through: Any = field.remote_field.through
            if through._meta.auto_created:
                through.objects.bulk_create(self._members(model, through), batch_size=BATCH)

    def _members(self, model: type[Model], through: type[Model]) -> Iterator[Model]:
        for row in rows_of(through, self.source):
            holder = owners(through)[0]
            if self._translate(row, []) and holder.value_from_object(row) in self.added[model]:
                yield _afresh(row)


def _natural_key(model: type[Model]) -> list[str]:
    """What names a row in any course. Empty if nothing does."""
    for constraint in model._meta.constraints:
        if isinstance(constraint, UniqueConstraint) and not constraint.condition:
            columns = {field.name: field.attname for field in model._meta.fields}
            return [columns[name] for name in constraint.fields]
    return [field.attname for field in owners(model) if field.unique]


def _afresh(row: Model) -> Model:
    if not row._meta.pk.is_relation:
        row.pk = None
    for field in row._meta.fields:
        if field.name in RESET.get(row._meta.label, ()):
            setattr(row, field.attname, field.get_default())
        elif isinstance(field, FileField) and (file := getattr(row, field.name)):
            # A file of its own, which outlasts the old course. A lost one must not stop the rest.
            with suppress(FileNotFoundError), file.open("rb"):
                name = field.storage.save(file.name, file, field.max_length)
                setattr(row, field.attname, name)
    return row

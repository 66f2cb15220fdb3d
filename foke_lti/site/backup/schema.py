"""The tables as they are after given migrations, which may be fewer than this release has."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from foke_lti.site.backup.archive import Refused

Migrations = Collection[tuple[str, str]]


@dataclass(frozen=True)
class Table:
    model: type[Model]

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    @property
    def fields(self) -> "list[Field[Any, Any]]":
        """The primary key, and then the rest by name."""
        fields = self.model._meta.local_concrete_fields
        return sorted(fields, key=lambda field: (not field.primary_key, field.column))

    @property
    def columns(self) -> list[str]:
        return [str(field.column) for field in self.fields]

    @property
    def sql_name(self) -> str:
        return connection.ops.quote_name(self.name)

    @property
    def sql_columns(self) -> list[str]:
        return [connection.ops.quote_name(column) for column in self.columns]

    @property
    def counts_ids(self) -> bool:
        return self.model._meta.auto_field is not None


def applied() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def tables_after(migrations: Migrations, *, whose: str) -> list[Table]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - loader.graph.nodes.keys()):
        app, name = unknown[0]
        if app == "sandbox" and app not in loader.migrated_apps:
            raise Refused(f"{whose} holds the demo's stand-in LMS. Set FOKE_SANDBOX=1.")
        raise Refused(
            f"{whose} is from a newer FOKE: this one has no migration {app}.{name}. "
            "Install that release or a later one."
        )
    return _tables(frozenset(migrations))


@cache
def _tables(migrations: frozenset[tuple[str, str]]) -> list[Table]:
    state = MigrationLoader(None).project_state(sorted(migrations))
    tables = map(Table, state.apps.get_models(include_auto_created=True))
    return sorted(tables, key=lambda table: table.name)

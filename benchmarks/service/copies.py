"""Multiplies rows inside PostgreSQL, which is a hundred times quicker than working each one out.

Tables and columns come from the models, so a new one is copied too.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Field, Model, QuerySet

from foke_lti.privacy.graph import path_to

Rows = dict[type[Model], QuerySet]
# What tells a copy from its original, apart from its ids.
NUMBERED = {"Member.user_id", "Member.name", "Delivery.user_id", "Context.lti_id", "Context.title"}


def owned_by(owners: QuerySet, *, without: Collection[str] = ()) -> Rows:
    """The owners, and every row that would be deleted with them."""
    return {
        model: model._base_manager.filter(**{f"{path}__in": owners.values("pk")})
        for model in apps.get_models(include_auto_created=True)
        if (path := path_to(model, owners.model)) and model.__name__ not in without
    }


def multiply(rows: Rows, times: int) -> None:
    """Makes `times` as many. A copy refers to the copies of what its original refers to.

    The rows must be the latest in their tables, since the copies' ids follow theirs.
    """
    listed = {model: list(each.values_list("pk", flat=True)) for model, each in rows.items()}
    selections = {model: ids for model, ids in listed.items() if ids}
    spans = {model: (min(ids), max(ids)) for model, ids in selections.items()}
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # skips checking foreign keys
        for model, ids in selections.items():
            table, fields = model._meta.db_table, model._meta.local_concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(_copied(field, spans) for field in fields)
            key = model._meta.pk.column
            originals = f"SELECT * FROM {table} WHERE {key} = ANY(%s) ORDER BY {key}"
            # Each row's copies lie together, so that one student's rows do not.
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {values} "
                f"FROM (SELECT *, generate_series(1, %s) AS copy FROM ({originals}) one) many",
                [times - 1, ids],
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(spans)):
            cursor.execute(statement)
        cursor.execute("RESET session_replication_role")


def _copied(field: Field, spans: dict[type[Model], tuple[int, int]]) -> str:
    column, target = f'"{field.column}"', field
    if f"{field.model.__name__}.{field.name}" in NUMBERED:
        return f"{column} || '-' || copy"
    while target.is_relation:
        target = target.target_field  # type: ignore[attr-defined]
    if not target.primary_key or target.model not in spans:
        return column
    low, high = spans[target.model]
    return f"{column} + CASE WHEN {column} >= {low} THEN copy * {high - low + 1} ELSE 0 END"


@contextmanager
def indexes_rebuilt(*models: type[Model]) -> Iterator[None]:
    """Sorting once is quicker than keeping an index up to date. Constraints' indexes stay."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = ANY(%s) "
            "AND indexname NOT IN (SELECT conname FROM pg_constraint)",
            [[model._meta.db_table for model in models]],
        )
        definitions = dict(cursor.fetchall())
        cursor.execute(f"DROP INDEX {', '.join(definitions)}")
        yield
        cursor.execute("SET maintenance_work_mem = '512MB'")
        for definition in definitions.values():
            cursor.execute(definition)

"""Statements whose SQL is written once. Writing it would be most of what a launch costs."""

from collections.abc import Callable
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.options import Options
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)

# Stand-ins count up from here. Each is a valid value for a whole number and for text.
_STAND_IN = 2_000_000_000


class PreparedRow(Generic[M]):
    """Decorates a function that makes a queryset, and returns that queryset's one row or None.

    The arguments must be whole numbers or text, and be used only as the values of exact filters.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build

    @cached_property
    def _plan(self) -> tuple[Any, ...]:
        stand_ins = [str(_STAND_IN + n) for n in range(len(signature(self._build).parameters))]
        rows = self._build(*stand_ins).order_by()
        compiler: Any = rows.query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        return (
            sql,
            [stand_ins.index(str(parameter)) for parameter in parameters],
            compiler,
            compiler.get_converters([column for column, *_ in compiler.select]),
            [field.attname for field in rows.model._meta.concrete_fields],
            # The stubs describe a later Django.
            get_related_populators(compiler.klass_info, compiler.select, rows.db),  # type: ignore[call-arg]
        )

    def __call__(self, *values: int | str) -> M | None:
        sql, places, compiler, converters, names, related = self._plan
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[place] for place in places])
            found = cursor.fetchall()
        for row in compiler.apply_converters(found, converters):
            instance = compiler.query.model.from_db(compiler.using, names, row[: len(names)])
            for relation in related:
                relation.populate(row, instance)
            return instance
        return None


def insert(row: Model) -> bool:
    """Add a row that has its primary key, in one statement and with no signals. False if taken."""
    database = connections[DEFAULT_DB_ALIAS]
    fields = row._meta.concrete_fields
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(_insert_sql(row._meta), values)
        row._state.adding, row._state.db = False, database.alias
        return bool(cursor.rowcount)


@cache
def _insert_sql(table: "Options[Any]") -> str:
    columns = [f'"{field.column}"' for field in table.concrete_fields]
    return (
        f'INSERT INTO "{table.db_table}" ({", ".join(columns)}) '
        f"VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT DO NOTHING"
    )

"""Statements whose SQL is written once. Writing it is most of what a launch or an answer costs."""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.options import Options
from django.db.models.query import FlatValuesListIterable, ModelIterable, get_related_populators

T = TypeVar("T")
Value = int | str | datetime | UUID
Argument = Value | Collection[int] | Collection[str]

# Stand-ins count up from here. Each is a valid value for a whole number and for text.
_NUMBER = 2_000_000_000
_TIME = datetime(2345, 6, 7, tzinfo=UTC)
LENGTHS_KEPT = 64
FEW = 3  # rows, up to which a statement for each is quicker than writing one for all

# The statements that each open connection has prepared.
_known: "WeakKeyDictionary[Any, set[str]]" = WeakKeyDictionary()


class _Plan(NamedTuple):
    sql: str
    parameters: list[tuple[int | None, Any]]  # the place of an argument, or else a constant
    read: Callable[[list[Any]], list[Any]]


class Prepared(Generic[T]):
    """Decorates a function that makes a queryset of models or of `values_list`.

    Its arguments are whole numbers, text, times, UUIDs, or collections for `__in`. They may only
    be the values of filters, with no arithmetic, since it runs once, on stand-ins.
    """

    def __init__(self, build: Callable[..., "QuerySet[Any, T]"]) -> None:
        self._build = build
        self._plan = lru_cache(LENGTHS_KEPT)(self._compile)

    def __call__(self, *arguments: Argument) -> list[T]:
        shape: list[int | type] = []
        values: list[Any] = []
        for argument in arguments:
            if isinstance(argument, Value):
                shape.append(type(argument))
                values.append(argument)
            elif not (several := list(argument)):
                return []
            else:
                # Padded with repeats, so that lists of many lengths share a plan.
                shape.append(length := 1 << (len(several) - 1).bit_length())
                values += several + several[:1] * (length - len(several))
        sql, parameters, read = self._plan(*shape)
        return read(run(sql, [own if at is None else values[at] for at, own in parameters]))

    def first(self, *arguments: Argument) -> T | None:
        return next(iter(self(*arguments)), None)

    def _compile(self, *shape: int | type) -> _Plan:
        places: dict[str, int] = {}
        numbers = count()

        def stand_in(kind: type = int) -> Value:
            place = next(numbers)
            made: dict[type, Value] = {
                datetime: _TIME + timedelta(seconds=place),
                UUID: UUID(int=_NUMBER + place),
            }
            value = made.get(kind, str(_NUMBER + place))
            places[str(_adapted(connections[DEFAULT_DB_ALIAS], value))] = place
            return value

        rows = self._build(
            *([stand_in() for _ in range(n)] if isinstance(n, int) else stand_in(n) for n in shape)
        )
        compiler: Any = rows.query.get_compiler(rows.db)
        sql, used = compiler.as_sql()
        used = [each.hex if isinstance(each, UUID) else each for each in used]
        assert places.keys() <= set(map(str, used)), "An argument was changed, or not used."
        return _Plan(sql, [(places.get(str(each)), each) for each in used], _reader(rows, compiler))


def _reader(rows: "QuerySet[Any, Any]", compiler: Any) -> Callable[[list[Any]], list[Any]]:
    converters = compiler.get_converters([column for column, *_ in compiler.select])

    def tuples(found: list[Any]) -> list[Any]:
        return (
            list(map(tuple, compiler.apply_converters(found, converters))) if converters else found
        )

    kind = rows._iterable_class
    if kind is FlatValuesListIterable:
        return lambda found: [row[0] for row in tuples(found)]
    if kind is not ModelIterable:
        return tuples
    own = compiler.klass_info["select_fields"]
    names = [compiler.select[place][0].target.attname for place in own]
    # The stubs describe a later Django.
    related = get_related_populators(compiler.klass_info, compiler.select, rows.db)  # type: ignore[call-arg]

    def instance(row: tuple[Any, ...]) -> Model:
        made = rows.model.from_db(rows.db, names, row[own[0] : own[-1] + 1])
        for name, place in compiler.annotation_col_map.items():
            setattr(made, name, row[place])
        for relation in related:
            relation.populate(row, made)
        return made

    return lambda found: [instance(row) for row in tuples(found)]


def run(sql: str, values: Sequence[Any]) -> list[Any]:
    """The rows that a statement returns. PostgreSQL plans it once for each connection."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            preparation, sql = _named(sql, len(values))
            if sql not in (known := _known.setdefault(database.connection, set())):
                with database.wrap_database_errors:
                    cursor.cursor.execute(preparation)
                known.add(sql)
        cursor.execute(sql, [_adapted(database, value) for value in values])
        return cursor.fetchall()


@cache
def _named(sql: str, size: int) -> tuple[str, str]:
    """The statement that prepares it, and the one that runs it."""
    name = f"foke_{blake2b(sql.encode(), digest_size=8).hexdigest()}"
    numbered = sql % tuple(f"${place + 1}" for place in range(size))
    values = f" ({', '.join(['%s'] * size)})" if size else ""
    return f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{values}"


def _adapted(database: Any, value: Any) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value


def insert(row: Model) -> bool:
    """Add a row in one statement, with no signals. False if it is there already."""
    return _insert(row, (), ())


def upsert(rows: Sequence[Model], *, unique: Sequence[str], update: Sequence[str]) -> None:
    """Add rows. One that has the same `unique` fields already takes the `update` ones instead."""
    if len(rows) > FEW:
        type(rows[0])._default_manager.bulk_create(
            rows, update_conflicts=True, unique_fields=unique, update_fields=update, batch_size=1000
        )
    else:
        for row in rows:
            _insert(row, tuple(unique), tuple(update))


def _insert(row: Model, unique: tuple[str, ...], update: tuple[str, ...]) -> bool:
    database, table = connections[DEFAULT_DB_ALIAS], row._meta
    sql, fields = _insertion(table, row.pk is None, unique, update)
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]
    if returned := run(sql, values):
        row.pk = returned[0][0] if row.pk is None else row.pk
        row._state.adding, row._state.db = False, database.alias
    return bool(returned)


@cache
def _insertion(
    table: "Options[Any]", is_numbered: bool, unique: tuple[str, ...], update: tuple[str, ...]
) -> tuple[str, list[Any]]:
    fields = [field for field in table.concrete_fields if not (is_numbered and field.primary_key)]
    column = {field.name: f'"{field.column}"' for field in table.concrete_fields}
    conflict = "DO NOTHING"
    if update:
        changes = ", ".join(f"{column[name]} = EXCLUDED.{column[name]}" for name in update)
        conflict = f"({', '.join(column[name] for name in unique)}) DO UPDATE SET {changes}"
    return (
        f'INSERT INTO "{table.db_table}" ({", ".join(column[field.name] for field in fields)}) '
        f"VALUES ({', '.join(['%s'] * len(fields))}) "
        f"ON CONFLICT {conflict} RETURNING {column[table.pk.name]}",
        fields,
    )

"""Rows out of and into SQLite."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import connection, transaction

from foke_lti.site.backup.schema import Table
from foke_lti.site.backup.spelling import reader, writer


@contextmanager
def snapshot() -> Iterator[None]:
    # `atomic` would take the write lock, and so stop the service for as long as the backup takes.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(table: Table, lines: IO[bytes]) -> int:
    # An expression has no declared type, so its value comes as it is stored.
    columns = ", ".join(f"+{column}" for column in table.sql_columns)
    line_of, count = writer(table), 0
    with connection.cursor() as cursor:
        for row in cursor.execute(f"SELECT {columns} FROM {table.sql_name}"):
            lines.write(line_of(row))
            count += 1
    return count


def last_id(table: Table) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table.name])
        return cursor.fetchone()[0] or 0


@contextmanager
def loading(tables: list[Table]) -> Iterator[None]:
    """One transaction. Indexes are made and references checked at its end, which is quicker."""
    names = [table.name for table in tables]
    with connection.constraint_checks_disabled(), transaction.atomic():
        cursor = connection.cursor()
        cursor.execute("SELECT tbl_name, name, sql FROM sqlite_master WHERE type = 'index'")
        indexes = {name: sql for table, name, sql in cursor.fetchall() if sql and table in names}
        for name in indexes:
            cursor.execute(f"DROP INDEX {connection.ops.quote_name(name)}")
        yield
        for sql in indexes.values():
            cursor.execute(sql)
        connection.check_constraints(names)


def load(table: Table, lines: IO[bytes]) -> int:
    columns, places = ", ".join(table.sql_columns), ", ".join("?" * len(table.columns))
    insert = f"INSERT INTO {table.sql_name} ({columns}) VALUES ({places})"
    # Django's own cursor would keep every row in memory.
    with connection.wrap_database_errors:
        return connection.connection.executemany(insert, map(reader(table), lines)).rowcount


def set_last_id(table: Table, value: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table.name])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table.name, value])

"""Rows out of and into PostgreSQL. The server reads and writes the file's lines itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

import psycopg2
from django.db import connection, transaction

from foke_lti.site.backup.archive import Refused
from foke_lti.site.backup.schema import Table

# So that neither the spelling of values nor the time allowed depends on the server's settings.
_SESSION = """
    SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = UTC;
    SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 3;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0
"""
# How to remove, and to put back, each plain index and then each foreign key.
_CHECKS = """
    SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid)
    FROM pg_index WHERE indrelid = ANY(%(tables)s::regclass[])
        AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT alteration || ' DROP CONSTRAINT ' || quote_ident(conname),
        alteration || ' ADD CONSTRAINT ' || quote_ident(conname) || ' ' || pg_get_constraintdef(oid)
    FROM pg_constraint, concat('ALTER TABLE ', conrelid::regclass) AS alteration
    WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype = 'f'
"""


@contextmanager
def snapshot() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        cursor.execute(_SESSION)
        yield


def dump(table: Table, lines: IO[bytes]) -> int:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.copy_expert(f"{_copy(table)} TO STDOUT", lines)
        return cursor.rowcount


def last_id(table: Table) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT last_value * is_called::int FROM {_sequence(cursor, table)}")
        return cursor.fetchone()[0]


@contextmanager
def loading(tables: list[Table]) -> Iterator[None]:
    """One transaction. Indexes and references are made at its end: row by row is much slower."""
    names = [table.sql_name for table in tables]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_SESSION)
        cursor.execute(f"LOCK {', '.join(names)}")
        cursor.execute(_CHECKS, {"tables": names})
        checks = cursor.fetchall()
        for removal, _ in checks:
            cursor.execute(removal)
        yield
        for _, addition in checks:
            cursor.execute(addition)
        cursor.execute(f"ANALYZE {', '.join(names)}")


def load(table: Table, lines: IO[bytes]) -> int:
    with connection.cursor() as cursor:
        try:
            cursor.copy_expert(f"{_copy(table)} FROM STDIN", lines, 1 << 16)
        except psycopg2.DataError as problem:
            raise Refused(_unfit(table, lines, problem)) from problem
        except psycopg2.Error:
            with connection.wrap_database_errors:
                raise
        return cursor.rowcount


def set_last_id(table: Table, value: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval(%s, %s)", [_sequence(cursor, table), value])


def _copy(table: Table) -> str:
    return f"COPY {table.sql_name} ({', '.join(table.sql_columns)})"


def _sequence(cursor: Any, table: Table) -> str:
    cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table.sql_name, table.columns[0]])
    return cursor.fetchone()[0]


def _unfit(table: Table, lines: IO[bytes], problem: psycopg2.DataError) -> str:
    """SQLite takes what PostgreSQL does not: a text past its column's length, or a NUL in it."""
    line = re.findall(rf"{table.name}\D+(\d+)", problem.diag.context)[0]
    lines.seek(0)
    key = next(islice(lines, int(line) - 1, None)).partition(b"\t")[0].decode()
    return (
        f"PostgreSQL cannot hold the row of {table.name} whose {table.columns[0]} is {key}: "
        f"{problem.diag.message_primary}. Change it in the old database and back that up again."
    )

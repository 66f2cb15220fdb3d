"""Between the values that Django stores in SQLite and lines in PostgreSQL's COPY text format."""

import json
import math
import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Field
from django.utils.dateparse import parse_duration

from foke_lti.site.backup.archive import Refused
from foke_lti.site.backup.schema import Table

NULL = r"\N"
_MICROSECOND = timedelta(microseconds=1)
_ESCAPES = {"\\": r"\\", "\0": r"\000", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
_MEANINGS = {escape: plain for plain, escape in _ESCAPES.items()}
_MEANINGS |= {r"\b": "\b", r"\f": "\f", r"\v": "\v"}
_SPECIAL = re.compile(r"[\\\0\n\r\t]")
_ESCAPED = re.compile("|".join(map(re.escape, _MEANINGS)))


class Spelling(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text)


def _plain(text: str) -> str:
    return _ESCAPED.sub(lambda found: _MEANINGS[found[0]], text) if "\\" in text else text


def _json(text: str) -> str:
    # SQLite compares JSON as text, and Django writes it in ASCII.
    return _plain(text) if text.isascii() else json.dumps(json.loads(_plain(text)))


def _float(text: str) -> float:
    if math.isnan(number := float(text)):
        raise ValueError("it would lose a NaN")
    return number


def _interval(microseconds: int) -> str:
    span = microseconds * _MICROSECOND
    return f"{span.days} days +{span - timedelta(span.days)}"


def _microseconds(text: str) -> int:
    if (span := parse_duration(text)) is None:
        raise ValueError(f"{text} is no fixed length of time")
    return span // _MICROSECOND


_TEXT = Spelling(_escaped, _plain)
_SPELLINGS = {
    "BinaryField": Spelling(lambda data: rf"\\x{data.hex()}", lambda text: bytes.fromhex(text[3:])),
    "BooleanField": Spelling("ft".__getitem__, "ft".index),
    "CharField": _TEXT,
    "DateField": Spelling(str, str),
    # PostgreSQL drops a fraction's last zeros, and SQLite compares times as text.
    "DateTimeField": Spelling("{}+00".format, lambda text: str(datetime.fromisoformat(text[:-3]))),
    "DurationField": Spelling(_interval, _microseconds),
    "FileField": _TEXT,
    "FloatField": Spelling(repr, _float),
    "JSONField": Spelling(_escaped, _json),
    "TextField": _TEXT,
    "UUIDField": Spelling(str, lambda text: text.replace("-", "")),
}


def _spelling(field: "Field[Any, Any]") -> Spelling:
    if field.is_relation:
        return _spelling(field.target_field)  # type: ignore[attr-defined]
    kind = field.get_internal_type()
    return Spelling(str, int) if kind.endswith(("IntegerField", "AutoField")) else _SPELLINGS[kind]


def writer(table: Table) -> Callable[[Sequence[Any]], bytes]:
    writes = [_spelling(field).write for field in table.fields]

    def line_of(row: Sequence[Any]) -> bytes:
        pairs = zip(writes, row, strict=True)
        cells = [NULL if value is None else write(value) for write, value in pairs]
        return ("\t".join(cells) + "\n").encode()

    return line_of


def reader(table: Table) -> Callable[[bytes], list[Any]]:
    reads = [_spelling(field).read for field in table.fields]

    def row_of(line: bytes) -> list[Any]:
        cells = line[:-1].decode().split("\t")
        try:
            pairs = zip(reads, cells, strict=True)
            return [None if cell == NULL else read(cell) for read, cell in pairs]
        except ValueError as problem:
            raise Refused(
                f"SQLite cannot hold the row of {table.name} whose {table.columns[0]} is "
                f"{cells[0]}: {problem}. Change it in the old database and back that up again."
            ) from problem

    return row_of

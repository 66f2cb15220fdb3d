"""The files that the engine's commands read and write."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from foke_core.content.document import Document
from foke_core.content.errors import BadFile
from foke_core.formats.archive import Allowance, gunzip, is_gzip
from foke_core.formats.reading import check_size, read_folder
from foke_core.formats.text import decode

Row = TypeVar("Row", bound=BaseModel)

_LESSON = re.compile(r"\.(?:md|markdown|[rq]md|x?html?|te?xt|rst|pdf|pptx?|docx?)(?:\.gz)?$", re.I)
_HIDDEN = (".", "~$", "__MACOSX")


def progress(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Says where a fault lies."""
    try:
        yield
    except BadFile as fault:
        raise BadFile(f"{place}: {fault}") from None


def read_text(path: Path) -> str:
    with naming(path):
        check_size(path.stat().st_size)
        data = path.read_bytes()
        return decode(gunzip(data, Allowance()) if is_gzip(data) else data)


def read_rows(path: Path, shape: type[Row], within: str = "") -> list[Row]:
    """The objects of a JSON list or of JSON Lines. A list may be an object's field `within`."""
    text, rows = read_text(path), []
    with naming(path):
        values = [item for value in _json_values(text) for item in _items(value, within)]
        if not values:
            raise BadFile("It has no entries.")
        for number, value in enumerate(values, 1):
            try:
                rows.append(shape.model_validate(value))
            except ValidationError as error:
                fault = error.errors()[0]
                field = f", field “{fault['loc'][0]}”" if fault["loc"] else ""
                stated = field or fault["type"] == "value_error"
                cause = fault["msg"] if stated else "It should be a JSON object"
                cause = cause.removeprefix("Value error, ")
                raise BadFile(f"Entry {number}{field}: {cause}.") from None
    return rows


def read_lessons(folder: Path) -> list[Document]:
    """Files of other kinds are passed over, but a lesson that cannot be read is a fault."""
    with naming(folder):
        if not folder.is_dir():
            raise BadFile("There is no such folder.")
        files = {}
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not any(part.startswith(_HIDDEN) for part in name.parts):
                if _LESSON.search(path.name):
                    with naming(name):
                        check_size(path.stat().st_size)
                    files[name.as_posix()] = path.read_bytes()
                else:
                    progress(f"Passed over {name}, which is not a lesson.")
        contents = read_folder(files)
        for skipped in contents.skipped:
            if skipped.name in files:
                raise BadFile(f"{skipped.name}: {skipped.reason}")
        if not contents.documents:
            raise BadFile("It holds no lessons (PDF, PowerPoint, Word, HTML, Markdown or text).")
    return contents.documents


def check_writable(path: Path) -> None:
    """Before the work, which may take minutes."""
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise BadFile(f"{path}: It cannot be written. Name a file in a folder that exists.")


def write_rows(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def _items(value: Any, within: str) -> list[Any]:
    # An object with text of its own is an entry, whatever other fields it has.
    if isinstance(value, dict) and "text" not in value:
        value = value.get(within, value)
    return value if isinstance(value, list) else [value]


def _json_values(text: str) -> Iterator[Any]:
    decoder, start, end = json.JSONDecoder(), re.compile(r"\S"), 0
    while found := start.search(text, end):
        try:
            value, end = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise BadFile(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise BadFile("It holds JSON that is too deep, or a number that is too long.") from None
        yield value

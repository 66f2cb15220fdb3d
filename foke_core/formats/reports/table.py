"""A sheet of text cells under a header, from CSV or xlsx."""

import csv
import html
import io
import posixpath
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from foke_core.content.errors import BadFile
from foke_core.content.numbers import BadNumber, read_number
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.damage import naming_damage

_TWO_WAYS = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")  # 1,250 is either 1.25 or 1250
_TAG = re.compile(r"<[^<>]*>")
_DECIMAL = re.compile(r"-?\d*([.,])\d+")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Header:
    def __init__(self, cells: list[str]) -> None:
        self.cells = [" ".join(cell.split()) for cell in cells]
        self.names = list(map(_tight, cells))

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that is there, whatever its case and spaces."""
        wanted = map(_tight, names)
        return next((self.names.index(name) for name in wanted if name in self.names), None)

    def matching(self, pattern: str) -> list[tuple[int, re.Match[str]]]:
        found = (re.fullmatch(pattern, cell[:5000], re.IGNORECASE) for cell in self.cells)
        return [(column, match) for column, match in enumerate(found) if match]


def _tight(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())


class Table:
    def __init__(self, name: str, header: Header, rows: Iterable[Row]) -> None:
        self.header = header
        self.rows = [row for row in rows if row.cells != header.cells]
        # Browsers number a second download, and Moodle names the report after the quiz.
        stem = re.sub(r" ?\(\d+\)$", "", posixpath.splitext(posixpath.basename(name))[0])
        self.title = re.sub(
            r"(?i)-(grades|responses|calificaciones|respuestas)\b.*| Quiz Student Analysis Report$",
            "",
            stem,
        )
        self._numbers: dict[str, float | None] = {}
        _check_cells(len(self.rows) * len(header.cells))
        for row in self.rows:
            if any(row.cells[len(header.cells) :]):
                raise BadFile(
                    _(
                        "Row {number} has more cells than the header. Put quotes around any cell "
                        "that contains the separator."
                    ).format(number=row.number)
                )

    def number(self, text: str, row: int | None = None) -> float | None:
        """The number in a cell, or None if it holds something else."""
        if text not in self._numbers:
            self._numbers[text] = self._read(text.removeprefix("'"), row)
        return self._numbers[text]

    def _read(self, text: str, row: int | None) -> float | None:
        if unsure := _TWO_WAYS.fullmatch(text):
            if (self._decimal_marks or {"."}) != {unsure[1]}:
                whole = text.replace(unsure[1], "")
                place = _("Row {number}").format(number=row) if row else _("The header")
                raise BadFile(
                    _(
                        "{place} has “{text}”, which could be {whole} or a decimal. Save the "
                        "marks with two decimals and no thousands separator."
                    ).format(place=place, text=text, whole=whole)
                )
            return float(text.replace(",", "."))
        try:
            return read_number(text) if len(text) < 40 else None
        except BadNumber:
            return None

    @cached_property
    def _decimal_marks(self) -> set[str]:
        cells = {cell for row in self.rows for cell in row.cells if len(cell) < 20}
        sure = (_DECIMAL.fullmatch(cell) for cell in cells if not _TWO_WAYS.fullmatch(cell))
        return {found[1] for found in sure if found}


def csv_rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    _check_cells(text.count(separator) + text.count("\n"))
    lines = (found[0] for found in re.finditer(r"[^\n]*+\n|[^\n]+", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        yield from _filled(reader)
    except csv.Error as error:
        raise BadFile(
            _(
                "The table is broken at line {line}: a quotation mark is out of place, or a "
                "cell is too long."
            ).format(line=reader.line_num)
        ) from error


def html_rows(text: str) -> Iterator[Row]:
    _check_cells(text.count("<t"))
    rows = (re.split(r"<t[dh]\b", row.partition("</tr>")[0])[1:] for row in text.split("<tr")[1:])
    return _filled((html.unescape(_TAG.sub(" ", f"<{cell}")) for cell in row) for row in rows)


def xlsx_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    import openpyxl

    # openpyxl warns of each feature that it does not keep, none of which holds a mark.
    with naming_damage(), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the stated ones are often wrong
            sheets.append((sheet.title, list(_filled(map(_shown, row) for row in sheet.rows))))
        return sheets


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    value, unit = (value * 100, "%") if "%" in cell.number_format else (value, "")
    text = f"{value:.15g}"
    # A stored number is never ambiguous, so it must not look so.
    return text + ("0" if _TWO_WAYS.fullmatch(text) else "") + unit


def _check_cells(count: int) -> None:
    if count > limits.TABLE_CELLS:
        raise BadFile(
            _("The table has more than {most:,} cells. Split it.").format(most=limits.TABLE_CELLS)
        )


def _filled(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    count = 0
    for number, row in enumerate(rows, 1):
        cells = [cell.replace("\0", "").strip() for cell in row]
        count += len(cells) or 1
        _check_cells(count)
        if any(cells[limits.TABLE_COLUMNS :]):
            raise BadFile(
                _("The table has more than {most:,} columns.").format(most=limits.TABLE_COLUMNS)
            )
        if any(cells):
            yield Row(number, cells[: limits.TABLE_COLUMNS])

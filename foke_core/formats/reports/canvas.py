"""Canvas's Student Analysis report (Classic Quizzes) and its gradebook export."""

import re
from collections import Counter
from typing import NamedTuple

from foke_core.content.errors import BadFile
from foke_core.content.results import Item, Report, Result
from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.formats.reports import cells
from foke_core.formats.reports.dates import read_dates
from foke_core.formats.reports.table import Header, Row, Table

_QUESTION = r"(\d+): ?(.*)"
_NOT_ASSIGNMENTS = re.compile(
    r"student|(last|first)name|id|sis(user|login)?id|integrationid|rootaccount|section|notes"
    r"|comments|.*\(readonly\)|.*(current|final|override)(score|points|grade|status)|"
)


class _Column(NamedTuple):
    answer: int  # the mark is in the next column, whose header is the question's points
    item: Item
    points: float


def is_student_analysis(header: Header) -> bool:
    return header.find("submitted") is not None and bool(header.matching(_QUESTION))


def is_gradebook(header: Header) -> bool:
    named = header.find("student", "last name") is not None and header.find("id") is not None
    return named and header.find("section", "sis user id", "sis login id") is not None


def read_student_analysis(table: Table) -> Report:
    header, report = table.header, Report(gettext_noop("Canvas Student Analysis"), table.title)
    columns = [
        _Column(
            column,
            Item(f"Question {found[1]}", text=found[2]),
            table.number(Row(0, header.cells).cell(column + 1)) or 0,
        )
        for column, found in header.matching(_QUESTION)
    ]
    person_in = cells.person_reader(header, name=header.find("name"), canvas_id=header.find("id"))
    submitted, attempt = header.find("submitted"), header.find("attempt")
    rows = cells.named_rows(table, person_in, report)
    _check_points(table, rows, columns)
    dates = read_dates(rows, submitted)
    for row, ungraded in zip(rows, _ungraded(table, rows, columns), strict=True):
        person, at = person_in(row), dates.get(row.cell(submitted))
        for column in columns:
            answer, place = row.cell(column.answer), column.item.label
            result = Result(person, column.item, None, place, row.cell(attempt), at, answer)
            mark = row.cell(column.answer + 1)
            if not answer and not table.number(mark, row.number):
                report.leave_out(result, cells.BLANK)
            elif column.answer in ungraded:
                report.leave_out(result, cells.UNGRADED)
            else:
                cells.add_mark(report, table, row, mark, column.points, result)
    return report


def _check_points(table: Table, rows: list[Row], columns: list[_Column]) -> None:
    """Excel's tables and pandas number repeated headers, so a second 1 becomes 12 or 1.1."""
    written = [Row(0, table.header.cells).cell(column.answer + 1) for column in columns]
    points = dict(zip(written, (column.points for column in columns), strict=True))
    if len(points) < len(written):
        return
    for text, column in zip(written, columns, strict=True):
        marks = (table.number(row.cell(column.answer + 1), row.number) or 0 for row in rows)
        best = max(marks, default=0)
        stems = (text[:cut] for cut in (-1, -2, -3) if re.fullmatch(r"\.?[1-9]\d*", text[cut:]))
        if 0 < best != column.points and any(points.get(stem) == best for stem in stems):
            raise BadFile(
                _(
                    "The header “{text}” should be a question's points, but a spreadsheet seems "
                    "to have numbered it. Upload the file as Canvas made it."
                ).format(text=text)
            )


def _ungraded(table: Table, rows: list[Row], columns: list[_Column]) -> list[set[int]]:
    """For each row, its zeros that are not known to be wrong answers.

    Canvas writes 0 for an essay that nobody has marked, but leaves it out of "n incorrect".
    """
    counted = table.header.find("n incorrect")
    zeros: list[set[int]] = []
    ever_marked = set()
    for row in rows:
        marks = {c.answer: table.number(row.cell(c.answer + 1), row.number) for c in columns}
        zeros.append({c.answer for c in columns if c.points and marks[c.answer] == 0})
        ever_marked |= {column for column, mark in marks.items() if mark}
    wrong = [table.number(row.cell(counted), row.number) for row in rows]
    by_hand = {column.answer for column in columns} - ever_marked
    by_hand.update(*(zero for zero, count in zip(zeros, wrong, strict=True) if count == 0))
    found: list[set[int]] = []
    for zero, count in zip(zeros, wrong, strict=True):
        if count is None or len(zero) <= count:
            found.append(set())
        else:
            found.append(zero & by_hand if len(zero - by_hand) <= count else zero)
    return found


def read_gradebook(table: Table) -> Report:
    header, report = table.header, Report(gettext_noop("Canvas gradebook"), table.title)
    person_in = cells.person_reader(
        header, name=header.find("student"), canvas_id=header.find("id")
    )
    possible = next((r for r in table.rows if _is_points_row(r)), Row(0, []))
    columns = []
    seen: Counter[str] = Counter()
    for column, name in enumerate(header.cells):
        points = possible.cell(column)
        if _NOT_ASSIGNMENTS.fullmatch(header.names[column]) or "read only" in points.casefold():
            continue
        seen[name] += 1
        label = f"{name} ({seen[name]})" if seen[name] > 1 else name
        out_of = table.number(points, possible.number)
        title = re.sub(r" ?\(\d+\)$", "", name)
        item = Item(label, title, is_activity=True, needs_maximum=out_of is None)
        columns.append((column, item, out_of))
    for row in table.rows:
        # The row for the posting policy names nobody.
        if (person := person_in(row)).label and not _is_points_row(row):
            for column, item, out_of in columns:
                cells.add_mark(report, table, row, row.cell(column), out_of, Result(person, item))
    return report


def _is_points_row(row: Row) -> bool:
    return any(cell.casefold().split() == ["points", "possible"] for cell in row.cells)

"""The Student Analysis report of Canvas's New Quizzes, which has five columns for each question."""

import math

from foke_core.content.results import Item, Report, Result
from foke_core.content.translation import gettext_noop
from foke_core.formats.reports import cells
from foke_core.formats.reports.dates import read_dates
from foke_core.formats.reports.table import Header, Row, Table

# From each question's ItemID column. The header of the answer's column is the question's wording.
_ANSWER, _EARNED, _STATUS = 2, 3, 4
_GRADED = ("graded", "correct", "incorrect")


def is_student_analysis(header: Header) -> bool:
    return header.find("submitted") is not None and bool(_starts(header))


def read_student_analysis(table: Table) -> Report:
    header, report = table.header, Report(gettext_noop("Canvas Student Analysis"), table.title)
    person_in = cells.person_reader(header, name=header.find("name"), canvas_id=header.find("id"))
    submitted, attempt = header.find("submitted"), header.find("attempt")
    rows = cells.named_rows(table, person_in, report)
    dates, starts = read_dates(rows, submitted), _starts(header)
    maxima = _maxima(table, rows, starts)
    items = {
        start: Item(f"Question {n}", header.cells[start + _ANSWER], needs_maximum=not maxima)
        for n, start in enumerate(starts, 1)
    }
    for row in rows:
        person, at = person_in(row), dates.get(row.cell(submitted))
        for start, item in items.items():
            answer, mark = row.cell(start + _ANSWER), row.cell(start + _EARNED)
            result = Result(person, item, None, item.label, row.cell(attempt), at, answer)
            earned = table.number(mark, row.number)
            if not earned and not answer:
                report.leave_out(result, cells.BLANK)
            elif not earned and row.cell(start + _STATUS).casefold() not in _GRADED:
                report.leave_out(result, cells.UNGRADED)
            else:
                cells.add_mark(report, table, row, mark, maxima.get(start), result)
    return report


def _starts(header: Header) -> list[int]:
    names = header.names
    ends = (column for column, name in enumerate(names) if name == "earnedpoints")
    return [end - _EARNED for end in ends if end >= _EARNED and names[end - _EARNED] == "itemid"]


def _maxima(table: Table, rows: list[Row], starts: list[int]) -> dict[int, float]:
    """The report gives only the quiz's points. Best marks that add up to them are full marks."""
    best = {
        start: max((table.number(r.cell(start + _EARNED), r.number) or 0 for r in rows), default=0)
        for start in starts
    }
    possible = table.header.find("points possible")
    totals = (table.number(row.cell(possible), row.number) or 0 for row in rows)
    all_shown = all(row.cell(start) for row in rows for start in starts)
    certain = all_shown and all(math.isclose(total, sum(best.values())) for total in totals)
    return best if certain else {}

"""What every report's cells have in common: who the student is, and what a mark says."""

import re
from collections.abc import Callable
from functools import cache

from foke_core.content.errors import BadFile
from foke_core.content.results import Person, Report, Result
from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.formats.reports.table import Header, Row, Table

BLANK = gettext_noop("Blank or not shown")
UNGRADED = gettext_noop("Not graded yet")
UNFINISHED = gettext_noop("Attempts not finished")
NO_POINTS = gettext_noop("Worth no points")

_REASONS = {
    **dict.fromkeys(["", "-", "'-", "–", "—", "n/a", "na", "null", "none", "nan"], BLANK),
    **dict.fromkeys(
        ["requires grading", "not yet graded", "ungraded", "pending", "requiere calificación"],
        UNGRADED,
    ),
    **dict.fromkeys(["ex", "excused"], gettext_noop("Excused")),
}
_SUMMARY_ROWS = {"total", "totals", "sum", "average", "mean", "median", "class average"}
FIRST_NAME = ("first name", "given name", "nombre")
LAST_NAME = ("last name", "surname", "family name", "apellido(s)", "apellido（s）", "apellidos")
EMAIL = ("email address", "email", "student email", "dirección de correo")


def person_reader(
    header: Header,
    *,
    name: int | None = None,
    canvas_id: int | None = None,
) -> Callable[[Row], Person]:
    first, last, email = header.find(*FIRST_NAME), header.find(*LAST_NAME), header.find(*EMAIL)
    sis_id = header.find(
        "id number", "sis user id", "sis id", "student number", "student id", "número de id"
    )
    login = header.find("username", "sis login id", "login", "user id", "nombre de usuario")
    columns = (first, last, name, email, canvas_id, sis_id, login)
    person = cache(_person)  # one object for each student, however many rows name them
    return lambda row: person(*map(row.cell, columns))


def _person(
    first: str, last: str, name: str, email: str, canvas_id: str, sis_id: str, login: str
) -> Person:
    name = " ".join((f"{first} {last}".strip() or name).split())
    if name.casefold() in _SUMMARY_ROWS and not email:
        return Person()
    # Spreadsheets and scripts write the id 1001 as 1001.0.
    canvas_id, sis_id = (re.sub(r"^(\d+)[.,]0+$", r"\1", id) for id in (canvas_id, sis_id))
    return Person(name, email.casefold(), canvas_id, sis_id, login)


def named_rows(table: Table, person_in: Callable[[Row], Person], report: Report) -> list[Row]:
    rows = [row for row in table.rows if person_in(row).label]
    if anonymous := len(table.rows) - len(rows):
        report.left_out[gettext_noop("Rows that name no student")] = anonymous
    return rows


def add_mark(
    report: Report, table: Table, row: Row, text: str, out_of: float | None, result: Result
) -> None:
    """Add the result with the mark that a cell holds, or note why it holds none."""
    if text.endswith("%"):
        text, out_of = text[:-1].strip(), 100
    mark = table.number(text, row.number)
    if mark is None:
        reason = _REASONS.get(text.casefold(), gettext_noop("Not a number, such as a letter grade"))
        report.leave_out(result, reason)
    elif out_of is None:
        report.add(result._replace(mark=mark))
    elif out_of <= 0:
        report.leave_out(result, NO_POINTS)
    else:
        report.add(result._replace(score=share(mark, out_of)))


def check_percentages(table: Table, column: int) -> None:
    """A spreadsheet keeps 85% as 0.85, and shows that once the cell has lost its format."""
    texts = {row.cell(column) for row in table.rows}
    if any(text.endswith("%") for text in texts):
        return
    highest = max((table.number(text) or 0 for text in texts), default=0)
    if 0 < highest <= 1:
        raise BadFile(
            _(
                "In the column “{column}”, {highest:g} could mean {highest:g}% or {percent:g}%. "
                "Write its marks with a % sign."
            ).format(column=table.header.cells[column][:60], highest=highest, percent=100 * highest)
        )


def share(mark: float, out_of: float) -> float:
    """Extra credit counts as full marks, and a penalty as none."""
    return round(min(max(mark / out_of, 0.0), 1.0), 6)

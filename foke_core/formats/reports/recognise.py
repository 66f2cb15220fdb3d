"""Which report a table is. Finding its header also finds its first row and its separator."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from foke_core.content.errors import BadFile
from foke_core.content.results import Report
from foke_core.content.rubric import Rubric
from foke_core.content.translation import gettext, gettext_noop
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.reports import canvas, moodle, new_quizzes, plain, rubrics
from foke_core.formats.reports.table import Header, Row, Table, csv_rows, html_rows, xlsx_sheets

Reader = Callable[[Table], Report | list[Rubric]]

UNKNOWN_TABLE = gettext_noop(
    "Its columns are not those of a Moodle or Canvas report in English, or of a Moodle report in "
    "Spanish. Set the LMS to English and download it again. A table of your own needs columns "
    "called student, question and score."
)
_ROWS_ABOVE_HEADER = 20
_FORMATS: list[tuple[Callable[[Header], bool], Reader]] = [
    (rubrics.is_rubric, rubrics.read_rubrics),
    (moodle.is_quiz_report, moodle.read_quiz_report),
    (moodle.is_gradebook, moodle.read_gradebook),
    (new_quizzes.is_student_analysis, new_quizzes.read_student_analysis),
    (canvas.is_student_analysis, canvas.read_student_analysis),
    (plain.is_plain, plain.read_plain),
    (canvas.is_gradebook, canvas.read_gradebook),
]


def read_csv(name: str, text: str) -> Contents | None:
    """None if the text is not a table that FOKE knows."""
    for separator in ",;\t|":
        found = None
        with suppress(BadFile):  # any text may be tried, and most is no table at all
            found = _find_header(csv_rows(text[:2_000_000], separator, strict=False))
        if found:
            return _read(name, *found, csv_rows(text, separator, strict=True))
    return None


def read_html_table(name: str, text: str) -> Contents | None:
    """Moodle offers each report as a web page too, which must not pass for a lesson."""
    if "<table" not in text[:20_000]:
        return None
    found = _find_header(html_rows(text[:200_000]))
    # A lesson may well show a table of students and scores, but not one of Moodle's attempts.
    is_report = found and found[1] is moodle.read_quiz_report
    return _read(name, *found, html_rows(text)) if found and is_report else None


def read_workbook(name: str, data: bytes) -> Contents:
    sheets = [(title, rows, _find_header(rows)) for title, rows in xlsx_sheets(data) if rows]
    known = sum(found is not None for _, _, found in sheets)
    if not known:
        raise BadFile(gettext(UNKNOWN_TABLE))
    contents = Contents()
    for title, rows, found in sheets:
        if found:
            sheet = name if known == 1 else f"{name.rpartition('.')[0]} {title}.xlsx"
            contents.extend(_read(sheet, *found, rows))
        else:
            contents.skipped.append(
                Skipped(gettext("Sheet {title}").format(title=title), gettext(UNKNOWN_TABLE))
            )
    return contents


def _find_header(rows: Iterable[Row]) -> tuple[Row, Reader] | None:
    for row in islice(rows, _ROWS_ABOVE_HEADER):
        header = Header(row.cells)
        for recognises, reader in _FORMATS:
            if recognises(header):
                return row, reader
    return None


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The collector would go through a large table's rows again and again, and free none."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def _read(name: str, header: Row, reader: Reader, rows: Iterable[Row]) -> Contents:
    table = Table(name, Header(header.cells), (row for row in rows if row.number > header.number))
    if not table.rows:
        raise BadFile(gettext("The table has a header but no rows."))
    found = reader(table)
    return Contents(reports=[found]) if isinstance(found, Report) else Contents(rubrics=found)

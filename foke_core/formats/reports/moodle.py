"""Moodle's quiz reports (Grades and Responses) and its gradebook export, in English or Spanish."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from foke_core.content.results import Item, Person, Report, Result
from foke_core.content.translation import gettext_noop
from foke_core.formats.reports import cells
from foke_core.formats.reports.dates import read_dates
from foke_core.formats.reports.summaries import is_blank_summary, summarised_item
from foke_core.formats.reports.table import Header, Row, Table

_MARK = r"[QP]\.? ?(\w.{0,15}?) ?/ ?([\d.,]+)"  # a teacher may number a question "2.a"
_RESPONSE = r"(?:Response|Respuesta(?! correcta))[ _]?(\w.{0,15})"
_TOTAL = r"(?:Grade|Calificación) ?/ ?([\d.,]+)"
_COLUMN = r"(.+?) ?\((Real|Percentage|Letter|Porcentaje|Letra)\)"
_STARTED = ("started", "started on", "comenzado", "comenzado el")
_IN_ENGLISH = {"porcentaje": "percentage", "letra": "letter"}
_GRADES_REPORT = gettext_noop("Moodle quiz Grades report")
_RESPONSES_REPORT = gettext_noop("Moodle quiz Responses report")
_KIND_OF_ACTIVITY = re.compile(
    r"(quiz|assignment|lesson|workshop|forum|h5p|scorm package|external tool"
    r"|cuestionario|tarea|lección|taller|foro|paquete scorm|herramienta externa): ",
    re.IGNORECASE,
)


class Attempts:
    """Names attempts alike in every export, though Moodle's reports give them no id."""

    def __init__(self) -> None:
        self.seen: Counter[tuple[Person, datetime, datetime]] = Counter()

    def name(self, person: Person, started: datetime, finished: datetime) -> str:
        """With the minute at which it finished, this tells an attempt from all others."""
        start, end = (
            at.replace(second=0, microsecond=0, tzinfo=None) for at in (started, finished)
        )
        self.seen[person, start, end] += 1
        return f"{(end - start).total_seconds() / 60:.0f}m{self.seen[person, start, end]}"


def is_quiz_report(header: Header) -> bool:
    has_results = any(map(header.matching, (_MARK, _RESPONSE, _TOTAL)))
    return has_results and header.find(*_STARTED) is not None


def is_gradebook(header: Header) -> bool:
    names = header.find(*cells.LAST_NAME, *cells.EMAIL)
    return names is not None and bool(header.matching(_COLUMN))


def read_quiz_report(table: Table) -> Report:
    header = table.header
    marks = [(c, found[1], table.number(found[2])) for c, found in header.matching(_MARK)]
    responses = [
        (column, found[1], header.find(f"question{found[1]}", f"pregunta{found[1]}"))
        for column, found in header.matching(_RESPONSE)
    ]
    totals = [] if marks or responses else header.matching(_TOTAL)
    report = Report(_RESPONSES_REPORT if responses else _GRADES_REPORT, table.title)
    for row, attempt in _finished_attempts(table, report):
        for column, number, out_of in marks:
            result = attempt._replace(item=Item(f"Q. {number}"), place=number)
            cells.add_mark(report, table, row, row.cell(column), out_of or 0, result)
        for column, number, wording in [] if marks else responses:
            item = summarised_item(f"Q. {number}", row.cell(wording))
            # Moodle guards what a spreadsheet would take for a formula with an apostrophe.
            answer = re.sub(r"^'(?=[-+=@])", "", row.cell(column))
            result = attempt._replace(item=item, place=number, answer=answer)
            if is_blank_summary(answer):
                # A teacher may have marked even a blank, which this report does not show.
                report.left_out[cells.BLANK] += 1
            else:
                report.add(result)
        for column, total in totals:
            result = attempt._replace(item=Item(table.title, is_activity=True), place="total")
            out_of = table.number(total[1]) or 0
            cells.add_mark(report, table, row, row.cell(column), out_of, result)
    return report


def _finished_attempts(table: Table, report: Report) -> Iterator[tuple[Row, Result]]:
    header = table.header
    started, completed = header.find(*_STARTED), header.find("completed", "finalizado")
    person_in = cells.person_reader(
        header, name=header.find("name", "full name", "nombre completo")
    )
    # The last rows are averages, which never started.
    rows = [row for row in table.rows if row.cell(started)]
    dates, attempts = read_dates(rows, started, completed), Attempts()
    for row in rows:
        person, start = person_in(row), dates.get(row.cell(started))
        end = start if completed is None else dates.get(row.cell(completed))
        report.people[person] = None
        if start and end:
            yield row, Result(person, Item(""), attempt=attempts.name(person, start, end), at=end)
        elif start:
            report.left_out[cells.UNFINISHED] += 1


def read_gradebook(table: Table) -> Report:
    report = Report(gettext_noop("Moodle gradebook"), table.title)
    columns: dict[str, tuple[int, str]] = {}
    seen: Counter[tuple[str, str]] = Counter()
    spanish = table.header.find("nombre") is not None
    for column, found in table.header.matching(_COLUMN):
        name, shown_as = found[1], _IN_ENGLISH.get(found[2].casefold(), found[2].casefold())
        is_total = (
            name.casefold().startswith("total ") if spanish else name.casefold().endswith(" total")
        )
        if is_total and not _KIND_OF_ACTIVITY.match(name):
            continue
        seen[name, shown_as] += 1
        name += f" ({seen[name, shown_as]})" if seen[name, shown_as] > 1 else ""
        # Only a percentage says what the mark is out of.
        if name not in columns or shown_as == "percentage":
            columns[name] = column, shown_as
    person_in = cells.person_reader(table.header)
    items = {column: _activity(name, shown_as) for name, (column, shown_as) in columns.items()}
    for column, item in items.items():
        if not item.needs_maximum:
            cells.check_percentages(table, column)
    for row in table.rows:
        if (person := person_in(row)).label:
            for column, item in items.items():
                out_of = None if item.needs_maximum else 100
                cells.add_mark(report, table, row, row.cell(column), out_of, Result(person, item))
    return report


def _activity(name: str, shown_as: str) -> Item:
    kind = _KIND_OF_ACTIVITY.match(name)
    return Item(
        label=name,
        text=name[kind.end() :] if kind else name,
        is_activity=True,
        is_tool=name.casefold().startswith(("external tool:", "herramienta externa:")),
        needs_maximum=shown_as != "percentage",
    )

"""A plain table with a row for each result: student, question and score."""

from collections import Counter
from functools import cache

from foke_core.content.errors import BadFile
from foke_core.content.results import Item, Person, Report, Result
from foke_core.content.translation import gettext, gettext_noop
from foke_core.formats.reports import cells
from foke_core.formats.reports.dates import read_dates
from foke_core.formats.reports.table import Header, Row, Table

_STUDENT = ("student", "student name", "name", "learner", "user", "user id")
_OTHER_IDS = (*cells.EMAIL, *cells.LAST_NAME, "student id", "student number", "username")
_QUESTION = ("question", "question id", "question name", "item", "item id", "question text")
_SCORE = ("score", "mark", "grade", "points", "correct", "result", "marks")
_PERCENT = ("score (%)", "score %")
_OUT_OF = (
    *("out of", "max", "maximum", "possible", "points possible", "possible points"),
    *(
        f"{most} {unit}"
        for most in ("max", "maximum")
        for unit in ("score", "points", "mark", "marks", "grade")
    ),
)
_TIME = ("time", "timestamp", "date", "submitted", "submitted at", "completed")
_WORDS = {
    **dict.fromkeys(["true", "yes", "correct", "right"], "100%"),
    **dict.fromkeys(["false", "no", "incorrect", "wrong"], "0%"),
}


def is_plain(header: Header) -> bool:
    wanted = (_STUDENT + _OTHER_IDS, _QUESTION, _SCORE + _PERCENT)
    return all(header.find(*names) is not None for names in wanted)


def read_plain(table: Table) -> Report:
    header, report = table.header, Report(gettext_noop("Table of results"), table.title)
    question, time = header.find(*_QUESTION), header.find(*_TIME)
    score, out_of = _score_column(header), header.find(*_OUT_OF)
    attempt, answer = header.find("attempt"), header.find("answer", "response")
    wording = header.find("question text")
    unit = "%" if "%" in header.cells[score] else ""
    if unit:
        cells.check_percentages(table, score)
    person_in = cells.person_reader(header, name=header.find(*_STUDENT))
    # One object for each student and question, however many rows name them.
    identified, item_for = cache(_identified), cache(_item)
    _join_date_and_time(table)
    dates = read_dates(table.rows, time)
    repeats: Counter[tuple[object, ...]] = Counter()
    for row in table.rows:
        person = identified(person_in(row))
        if not person.label or not row.cell(question):
            report.left_out[gettext_noop("Rows that name no student or no question")] += 1
            continue
        item, at = item_for(row.cell(question), row.cell(wording)), dates.get(row.cell(time))
        same = (person, item, row.cell(attempt), at and at.replace(second=0, microsecond=0))
        repeats[same] += 1
        name = row.cell(attempt) or "1"
        name += f".{repeats[same]}" if repeats[same] > 1 else ""
        mark, maximum = _mark(table, row, row.cell(score).removesuffix(unit) + unit, out_of)
        result = Result(person, item, None, "", name, at, row.cell(answer))
        cells.add_mark(report, table, row, mark, maximum, result)
    return report


def _score_column(header: Header) -> int:
    """Beside another candidate, "points" may be the maximum and "correct" the key."""
    found = [column for name in _SCORE + _PERCENT if (column := header.find(name)) is not None]
    if len(found) > 1 and header.find("score") is None:
        names = ", ".join(f"“{header.cells[column]}”" for column in found)
        raise BadFile(
            gettext("It has the columns {names}. Call the one with the scores “score”.").format(
                names=names
            )
        )
    return found[0]


def _join_date_and_time(table: Table) -> None:
    date, time = table.header.find("date"), table.header.find("time")
    if date is None or time is None:
        return
    for row in table.rows:
        day = row.cell(date).removesuffix("T00:00:00")  # as a spreadsheet stores it
        row.cells.extend([""] * (time + 1 - len(row.cells)))
        row.cells[time] = f"{day} {row.cell(time)}".strip()


def _identified(person: Person) -> Person:
    """A column called "student" may hold addresses, usernames or names."""
    if "@" in person.name:
        return person._replace(name="", email=person.email or person.name.casefold())
    if " " not in person.name and not person.login:
        return person._replace(login=person.name)
    return person


def _item(name: str, wording: str) -> Item:
    return Item(name, text=wording or (name if name.count(" ") > 1 else ""), key=name)


def _mark(table: Table, row: Row, text: str, out_of: int | None) -> tuple[str, float]:
    mark, _, stated = _WORDS.get(text.casefold(), text).partition("/")
    points = table.number(mark.strip(), row.number)
    if points is None:
        return _WORDS.get(text.casefold(), text), 1
    stated = stated.strip() or row.cell(out_of)
    maximum = table.number(stated, row.number)
    if maximum is None and (stated or out_of is not None or not 0 <= points <= 1):
        raise BadFile(
            gettext(
                "Row {number} has the score “{text}”, but not what it is out of. Give scores from "
                "0 to 1 or as percentages, or fill in a column called “out of”."
            ).format(number=row.number, text=text[:40])
        )
    return mark.strip(), 1 if maximum is None else maximum

"""An institution's course catalogue: reading it, and finding the way to a student's goal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from pydantic import BaseModel

from foke_core.content.document import Document, Section
from foke_core.content.errors import BadFile
from foke_core.content.richtext import from_plain
from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.formats.archive import is_zip
from foke_core.formats.reports.table import Header, Row, Table, csv_rows, xlsx_sheets
from foke_core.formats.text import decode

MOST_COURSES = 5000
COLUMNS = gettext_noop(
    "A catalogue needs columns called code and title, and may have description and prerequisites."
)
_NAMES = [
    ("code", "course code", "course id", "course", "código", "codigo"),
    ("title", "course title", "name", "course name", "título", "titulo", "nombre"),
    ("description", "course description", "summary", "descripción", "descripcion"),
    (
        "prerequisites",
        "prerequisite",
        "prerequisite(s)",
        "prereqs",
        "requires",
        "requisitos",
        "requisitos previos",
    ),
]


class Listing(BaseModel):
    code: str
    title: str
    description: str = ""
    requires: str = ""  # in the catalogue's words, which may say "or"
    after: list[str] = []  # the codes that those words name

    @property
    def name(self) -> str:
        return f"{self.code} {self.title}"


class Suggestion(BaseModel):
    course: Listing
    earlier: list[Listing]  # what leads to it, each after its own prerequisites


def read_catalogue(name: str, data: bytes) -> list[Listing]:
    table = _table(name, data)
    if not 0 < len(table.rows) <= MOST_COURSES:
        raise BadFile(_("A catalogue lists from 1 to {most:,} courses.").format(most=MOST_COURSES))
    columns = [table.header.find(*names) for names in _NAMES]
    courses: dict[str, Listing] = {}
    for row in table.rows:
        code, title, description, requires = (" ".join(row.cell(at).split()) for at in columns)
        if not (_plain(code) and title):
            lack = _("Row {row} has no title.") if _plain(code) else _("Row {row} has no code.")
            raise BadFile(lack.format(row=row.number))
        if _plain(code) in courses:
            raise BadFile(_("Row {row} repeats the code {code}.").format(row=row.number, code=code))
        requires = "" if requires.lower() in ("none", "ninguno", "-", "n/a") else requires
        courses[_plain(code)] = Listing(
            code=code, title=title, description=description, requires=requires
        )
    for course in courses.values():
        course.after = _codes_in(course.requires, courses)
    try:
        TopologicalSorter({one.code: one.after for one in courses.values()}).prepare()
    except CycleError as cycle:
        circle = _("Its prerequisites go in a circle: {codes}.")
        raise BadFile(circle.format(codes=" → ".join(cycle.args[1]))) from None
    return list(courses.values())


def _table(name: str, data: bytes) -> Table:
    def header_of(rows: Sequence[Row]) -> Row | None:
        headers = ((row, Header(row.cells)) for row in rows[:20])
        return next((r for r, h in headers if None not in [h.find(*n) for n in _NAMES[:2]]), None)

    if is_zip(data):
        sheets = [rows for _name, rows in xlsx_sheets(data)]
    else:
        text, sheets = decode(data), []
        for separator in ",;\t":
            start = None
            with suppress(BadFile):
                start = header_of(list(islice(csv_rows(text, separator, strict=False), 20)))
            if start:
                sheets.append(list(csv_rows(text, separator, strict=True)))
    for rows in sheets:
        if top := header_of(rows):
            return Table(name, Header(top.cells), (row for row in rows if row.number > top.number))
    raise BadFile(_(COLUMNS))


def _plain(code: str) -> str:
    return re.sub(r"[\W_]", "", code).casefold()


def codes_in(text: str, courses: Sequence[Listing]) -> list[str]:
    return _codes_in(text, {_plain(one.code): one for one in courses})


def _codes_in(text: str, courses: dict[str, Listing]) -> list[str]:
    """MATH101 may be written "Math 101" or "MATH-101"."""
    words, codes = re.findall(r"[^\W_]+", text.casefold()), []
    while words:
        size = next((n for n in (4, 3, 2, 1) if "".join(words[:n]) in courses), 0)
        if size:
            codes.append(courses["".join(words[:size])].code)
        del words[: size or 1]
    return list(dict.fromkeys(codes))


def as_document(name: str, courses: Sequence[Listing]) -> Document:
    """With a section for each course, in their order."""
    sections = [
        Section(
            heading=one.name,
            level=2,
            html=f"<p>{from_plain(one.description)}</p><p>{from_plain(_needs(one))}.</p>",
        )
        for one in courses
    ]
    return Document(name=name, title=_("Course catalogue"), sections=sections)


def _needs(course: Listing) -> str:
    requires = course.requires.rstrip(".")
    return (
        _("Prerequisites: {requires}").format(requires=requires)
        if requires
        else _("No prerequisites")
    )


def way_to(course: Listing, courses: Sequence[Listing]) -> Suggestion:
    by_code = {one.code: one for one in courses}
    needs: dict[str, list[str]] = {}
    waiting = [course.code]
    while waiting:
        if (code := waiting.pop()) not in needs:
            needs[code] = by_code[code].after
            waiting += needs[code]
    *earlier, _itself = TopologicalSorter(needs).static_order()
    return Suggestion(course=course, earlier=[by_code[code] for code in earlier])

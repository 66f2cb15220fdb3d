"""A concept map as a file: the JSON that `foke forest` writes, or a table with a row a concept."""

import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.archive import Allowance, gunzip, is_gzip, is_zip, open_archive
from foke_core.formats.reports.table import Header, Row, Table, csv_rows, xlsx_sheets
from foke_core.formats.spreadsheet import FORMULA, csv_text
from foke_core.formats.text import decode

LARGEST = 10 * limits.MEGABYTE
MOST_CONCEPTS = 2_000
MOST_LINKS = 10_000
LONGEST_NAME = 300
LONGEST_TEXT = 5_000
ROWS_ABOVE_HEADER = 20

# The first name of each column is the one that is written.
COLUMNS = {
    "name": ("concept", "name", "concept name"),
    "parent": ("part of", "parent", "topic"),
    "definition": ("definition", "description"),
    "prerequisite": ("builds on", "prerequisites", "prerequisite"),
    "related": ("related to", "related"),
    "id": ("id",),
}


def _cleaned(value: Any) -> Any:
    return value.replace("\0", "").strip() if isinstance(value, str) else value


def _one_line(value: Any) -> Any:
    return " ".join(_cleaned(value).split()) if isinstance(value, str) else value


def _placed(sources: Any) -> Any:
    """A source that is only a lesson's name means its start."""
    if not isinstance(sources, list):
        return sources
    return [{"lesson": source} if isinstance(source, str) else source for source in sources]


Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(_cleaned)]
Share = Annotated[float, Field(ge=0, le=1)]


class _Item(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class SourceEntry(_Item):
    lesson: str
    section: int = 0


class Entry(_Item):
    id: str
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_one_line)]
    parent: str | None = None
    definition: Text = ""
    sources: Annotated[list[SourceEntry], BeforeValidator(_placed)] = Field(
        default=[], validation_alias=AliasChoices("sections", "sources")
    )


class PrerequisiteEntry(_Item):
    before: str
    after: str
    confidence: Share = 1
    reason: Text = ""


class RelatedEntry(_Item):
    first: str
    second: str
    similarity: Share = 1


class MapFile(_Item):
    concepts: list[Entry]
    prerequisites: list[PrerequisiteEntry] = []
    related: list[RelatedEntry] = []
    fields: set[str] = set(COLUMNS)  # those that the file has a place for


def read_map(data: bytes) -> MapFile:
    if is_gzip(data):
        data = gunzip(data, Allowance())
    check_size(len(data))
    if is_zip(data):
        check_size(sum(map(len, open_archive(data).values())))
        found = _from_rows([rows for _, rows in xlsx_sheets(data)])
    elif (text := decode(data)).lstrip().startswith(("{", "[")):
        found = _from_json(text)
    else:
        found = _from_rows([_csv_table(text)])
    _check(found)
    return found


def check_size(size: int) -> None:
    if size > LARGEST:
        raise BadFile(gettext("It is larger than {size}.").format(size=limits.megabytes(LARGEST)))


def write_csv(file: MapFile) -> str:
    uses = Counter(folded(entry.name) for entry in file.concepts)
    # A name that could be misread is given by its id.
    labels = {
        entry.id: entry.id if uses[folded(entry.name)] > 1 or ";" in entry.name else entry.name
        for entry in file.concepts
    }
    needs, related = defaultdict(list), defaultdict(list)
    for link in file.prerequisites:
        needs[link.after].append(labels[link.before])
    for pair in file.related:
        related[pair.first].append(labels[pair.second])
    rows = [[names[0] for names in COLUMNS.values()]]
    for entry in file.concepts:
        lists = ("; ".join(each[entry.id]) for each in (needs, related))
        cells = [entry.name, labels.get(entry.parent or "", ""), entry.definition, *lists, entry.id]
        rows.append(cells)
    return csv_text(rows)


def _from_json(text: str) -> MapFile:
    try:
        return MapFile.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(f"{part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise BadFile(
            _("It is not a map in JSON. {fault}: {place}.").format(
                fault=first["msg"], place=place or _("the file")
            )
        ) from error


def _known_columns(row: Row) -> int:
    columns = _columns(Header(row.cells))
    return len(columns) if "name" in columns else 0


def _csv_table(text: str) -> list[Row]:
    def fit(separator: str) -> tuple[int, int]:
        with suppress(BadFile):
            rows = islice(csv_rows(text, separator, strict=False), ROWS_ABOVE_HEADER)
            return max(((_known_columns(row), len(row.cells)) for row in rows), default=(0, 0))
        return 0, 0

    # The tab comes first so that a single column is read whole, and a name may hold a comma.
    return list(csv_rows(text, max("\t,;|", key=fit), strict=True))


def _from_rows(sheets: list[list[Row]]) -> MapFile:
    for rows in filter(None, sheets):
        # A title above the table may itself be a word such as "Concept".
        if _known_columns(top := max(rows[:ROWS_ABOVE_HEADER], key=_known_columns)):
            below = [row for row in rows if row.number > top.number]
            _check_size(len(below))
            return _Sheet(Table("", Header(top.cells), below)).read()
    raise BadFile(
        gettext("It is neither a map in JSON nor a table with a column called “concept”.")
    )


def _columns(header: Header) -> dict[str, int]:
    found = {field: header.find(*names) for field, names in COLUMNS.items()}
    return {field: column for field, column in found.items() if column is not None}


class _Sheet:
    def __init__(self, table: Table) -> None:
        self.rows, self.columns = table.rows, _columns(table.header)
        self.entries: dict[str, Entry] = {}
        self.named: dict[str, list[Entry]] = defaultdict(list)

    def read(self) -> MapFile:
        entries = [self._entry(row, self._cell(row, "name")) for row in self.rows]
        for row, entry in zip(self.rows, entries, strict=True):
            if parent := self._cell(row, "parent"):
                # A topic may be named only as what its concepts are part of.
                entry.parent = (self._find(parent, row) or self._entry(row, parent, topic=True)).id
        file = MapFile(concepts=list(self.entries.values()), fields=set(self.columns))
        for row, entry in zip(self.rows, entries, strict=True):
            needs, related = self._list(row, "prerequisite"), self._list(row, "related")
            file.prerequisites += [PrerequisiteEntry(before=id, after=entry.id) for id in needs]
            file.related += [RelatedEntry(first=entry.id, second=id) for id in related]
        return file

    def _cell(self, row: Row, field: str) -> str:
        return re.sub(f"^'(?={FORMULA})", "", row.cell(self.columns.get(field)))

    def _entry(self, row: Row, name: str, *, topic: bool = False) -> Entry:
        id = "" if topic else self._cell(row, "id")
        # A row that was copied to make a new concept still has the id of the first.
        if not id or id in self.entries:
            id = f"{'topic' if topic else 'row'} {row.number}"
        try:
            entry = Entry(
                id=id, name=name, definition="" if topic else self._cell(row, "definition")
            )
        except ValidationError as error:
            raise BadFile(
                gettext(
                    "Row {number} needs a concept's name of at most {longest_name} characters, "
                    "and a definition of at most {longest_text:,}."
                ).format(number=row.number, longest_name=LONGEST_NAME, longest_text=LONGEST_TEXT)
            ) from error
        self.entries[id] = entry
        self.named[folded(name)].append(entry)
        return entry

    def _find(self, label: str, row: Row) -> Entry | None:
        if label in self.entries:
            return self.entries[label]
        namesakes = self.named.get(folded(label), [])
        if len(namesakes) > 1:
            raise BadFile(
                gettext(
                    "Row {number} refers to “{label}”, but several concepts have that name. "
                    "Rename one, or give its id instead."
                ).format(number=row.number, label=label)
            )
        return namesakes[0] if namesakes else None

    def _list(self, row: Row, field: str) -> list[str]:
        ids = []
        for item in filter(None, map(str.strip, re.split("[;\n]", self._cell(row, field)))):
            for label in [item] if self._find(item, row) else map(str.strip, item.split(",")):
                if not (entry := self._find(label, row)):
                    raise BadFile(
                        gettext(
                            "Row {number} refers to “{label}”, which has no row. Add one, or "
                            "correct the name."
                        ).format(number=row.number, label=label[:LONGEST_NAME])
                    )
                ids.append(entry.id)
        return ids


def folded(name: str) -> str:
    """The same for spellings of a name that differ only in case, spacing or a final stop."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


def _check_size(concepts: int, links: int = 0) -> None:
    if concepts > MOST_CONCEPTS:
        raise BadFile(gettext("It has more than {most:,} concepts.").format(most=MOST_CONCEPTS))
    if links > MOST_LINKS:
        raise BadFile(gettext("It has more than {most:,} links.").format(most=MOST_LINKS))


def _check(file: MapFile) -> None:
    if not file.concepts:
        raise BadFile(gettext("It has no concepts."))
    _check_size(len(file.concepts), len(file.prerequisites) + len(file.related))
    ids = Counter(entry.id for entry in file.concepts)
    if twice := [id for id, count in ids.items() if count > 1]:
        raise BadFile(
            gettext("Two concepts have the id “{twice}”.").format(twice=twice[0][:LONGEST_NAME])
        )
    named = [entry.parent for entry in file.concepts if entry.parent]
    named += [id for link in file.prerequisites for id in (link.before, link.after)]
    named += [id for pair in file.related for id in (pair.first, pair.second)]
    if unknown := [id for id in named if id not in ids]:
        raise BadFile(
            gettext("It refers to “{unknown}”, which is no concept's id.").format(
                unknown=unknown[0][:LONGEST_NAME]
            )
        )

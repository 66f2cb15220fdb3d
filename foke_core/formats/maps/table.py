"""A map as a table, with a row for each concept."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice

from pydantic import ValidationError

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats.maps.values import (
    COLUMNS,
    LONGEST_NAME,
    LONGEST_TEXT,
    Entry,
    MapFile,
    PrerequisiteEntry,
    RelatedEntry,
    check_counts,
    folded,
)
from foke_core.formats.reports.table import Header, Row, Table, csv_rows
from foke_core.formats.spreadsheet import FORMULA, csv_text

ROWS_ABOVE_HEADER = 20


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


def _known_columns(row: Row) -> int:
    columns = _columns(Header(row.cells))
    return len(columns) if "name" in columns else 0


def csv_sheet(text: str) -> list[Row]:
    def fit(separator: str) -> tuple[int, int]:
        with suppress(BadFile):
            rows = islice(csv_rows(text, separator, strict=False), ROWS_ABOVE_HEADER)
            return max(((_known_columns(row), len(row.cells)) for row in rows), default=(0, 0))
        return 0, 0

    # The tab comes first so that a single column is read whole, and a name may hold a comma.
    return list(csv_rows(text, max("\t,;|", key=fit), strict=True))


def read_sheets(sheets: list[list[Row]]) -> MapFile:
    for rows in filter(None, sheets):
        # A title above the table may itself be a word such as "Concept".
        if _known_columns(top := max(rows[:ROWS_ABOVE_HEADER], key=_known_columns)):
            below = [row for row in rows if row.number > top.number]
            check_counts(len(below))
            return _Sheet(Table("", Header(top.cells), below)).read()
    raise BadFile(_("It is neither a map in JSON nor a table with a column called “concept”."))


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
                _(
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
                _(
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
                        _(
                            "Row {number} refers to “{label}”, which has no row. Add one, or "
                            "correct the name."
                        ).format(number=row.number, label=label[:LONGEST_NAME])
                    )
                ids.append(entry.id)
        return ids

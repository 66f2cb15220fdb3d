"""Canvas's rubric CSV: a row for each criterion, with as many ratings as it has."""

from foke_core.content.errors import BadFile
from foke_core.content.rubric import Criterion, Level, Rubric
from foke_core.content.translation import gettext as _
from foke_core.formats.reports.table import Header, Row, Table


def is_rubric(header: Header) -> bool:
    return header.find("rubric name") is not None and header.find("criteria name") is not None


def read_rubrics(table: Table) -> list[Rubric]:
    header = table.header
    rubric, name = header.find("rubric name"), header.find("criteria name")
    description = header.find("criteria description")
    ratings = [column for column, title in enumerate(header.names) if title == "ratingname"]
    criteria: dict[str, list[Criterion]] = {}
    current = table.title
    for row in table.rows:
        levels = [_level(table, row, c) for c in ratings if row.cell(c) or row.cell(c + 2)]
        if not row.cell(name) or not levels:
            raise BadFile(
                _("Row {number} needs a criterion's name and at least one rating.").format(
                    number=row.number
                )
            )
        current = row.cell(rubric) or current
        criterion = Criterion(name=row.cell(name), description=row.cell(description), levels=levels)
        criteria.setdefault(current, []).append(criterion)
    return [Rubric(name=title, criteria=listed) for title, listed in criteria.items()]


def _level(table: Table, row: Row, column: int) -> Level:
    points = table.number(row.cell(column + 2), row.number)
    if points is None:
        raise BadFile(
            _("Row {number} gives no points for the rating “{rating}”.").format(
                number=row.number, rating=row.cell(column)[:40]
            )
        )
    return Level(points=points, name=row.cell(column), description=row.cell(column + 1))

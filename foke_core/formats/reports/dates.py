"""A column of dates, however the LMS or a spreadsheet spelled them."""

import re
from datetime import UTC, datetime, timedelta

from dateutil import parser

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats.reports.table import Row

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2})([./-])(\d{1,2})\2\d{2,4}(?!\d)")
_MESES = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_SPANISH = re.compile(rf"(\d{{1,2}}) de ({_MESES.replace(' ', '|')}) de (\d{{4}})", re.IGNORECASE)
_UNIX_TIME = re.compile(r"\d{10}(\d{3}|\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"\d{5}([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_NO_DATE = datetime.fromisoformat("1900-01-01")
_YEARS = range(1990, 2100)


def read_dates(rows: list[Row], *columns: int | None) -> dict[str, datetime]:
    """The moment that each text in these columns names. Empty cells and dashes name none."""
    first_rows = {row.cell(column): row.number for row in reversed(rows) for column in columns}
    texts = {text: number for text, number in first_rows.items() if text.strip("-–'")}
    day_first = _is_day_first(texts)
    return {text: _read(text, day_first, number) for text, number in texts.items()}


def _is_day_first(texts: dict[str, int]) -> bool:
    """One date such as 27/12/2026 settles the order for the whole column."""
    dates = [found for found in map(_DAY_AND_MONTH.search, texts) if found]
    day_first = any(int(date[1]) > 12 for date in dates)
    month_first = any(int(date[3]) > 12 for date in dates)
    if day_first != month_first:
        return day_first
    if not day_first and all(date[2] == "." for date in dates):
        return True
    for date in dates:
        if int(date[1]) != int(date[3]):
            raise BadFile(
                _(
                    "Row {row} has the date “{date}”, and the file does not show whether days "
                    "or months come first. Write dates like 2026-12-27."
                ).format(row=texts[date.string], date=date[0])
            )
    return False


def _read(text: str, day_first: bool, row: int) -> datetime:
    try:
        moment = _parse(text, day_first)
        moment.utcoffset()  # raises for an impossible zone
    except (ValueError, OverflowError, OSError):
        moment = _NO_DATE
    if moment.year in _YEARS:
        return moment
    raise BadFile(
        _(
            "Row {row} has “{text}” where a date should be. Write dates like 2026-12-27 16:35."
        ).format(row=row, text=text[:40])
    )


def _parse(text: str, day_first: bool) -> datetime:
    if date := _SPANISH.match(" ".join(text.split())):
        month = _MESES.split().index(date[2].casefold()) + 1
        text = f"{date[3]}-{month:02}-{int(date[1]):02}{date.string[date.end() :]}"
    if _SPREADSHEET_DAY.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    if _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        if len(text) > 80:
            raise
    day_first = day_first and _DAY_AND_MONTH.search(text) is not None
    return parser.parse(text, default=_NO_DATE, dayfirst=day_first, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)  # letters such as CST and IST each name several zones
    return offset

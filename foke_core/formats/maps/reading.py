"""Recognising and reading a map's file."""

from pydantic import ValidationError

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.archive import Allowance, gunzip, is_gzip, is_zip, open_archive
from foke_core.formats.maps.table import csv_sheet, read_sheets
from foke_core.formats.maps.values import (
    MapFile,
    check,
)
from foke_core.formats.reports.table import xlsx_sheets
from foke_core.formats.text import decode

LARGEST = 10 * limits.MEGABYTE


def read_map(data: bytes) -> MapFile:
    if is_gzip(data):
        data = gunzip(data, Allowance())
    _refuse_large(len(data))
    if is_zip(data):
        _refuse_large(sum(map(len, open_archive(data).values())))
        found = read_sheets([rows for _name, rows in xlsx_sheets(data)])
    elif (text := decode(data)).lstrip().startswith(("{", "[")):
        found = _from_json(text)
    else:
        found = read_sheets([csv_sheet(text)])
    check(found)
    return found


def _refuse_large(size: int) -> None:
    if size > LARGEST:
        raise BadFile(_("It is larger than {size}.").format(size=limits.megabytes(LARGEST)))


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

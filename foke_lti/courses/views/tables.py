"""A teacher's table as a download. It is a POST, since a frame may have no cookie."""

from collections.abc import Iterable
from itertools import chain

from django.http import HttpRequest, HttpResponse

from foke_core.formats.spreadsheet import csv_text


def wants_csv(request: HttpRequest) -> bool:
    return "csv" in request.POST


def as_csv(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(csv_text(chain([header], rows)), "text/csv; charset=utf-8", headers=headers)

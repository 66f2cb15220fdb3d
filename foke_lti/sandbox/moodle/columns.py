"""Moodle's line item service."""

from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox.addresses import with_query
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Column, Course, Site, Tool
from foke_lti.sandbox.moodle.access import admit, bad_gateway, find_column, refusal
from foke_lti.sandbox.moodle.names import column_url, columns_url
from foke_lti.sandbox.records import column_fields, filtered_columns
from foke_lti.sandbox.vocabulary import (
    COLUMN_TYPE,
    COLUMNS_TYPE,
    EDIT_COLUMNS,
    READ_COLUMNS,
    Json,
)
from foke_lti.sandbox.wire import json_body, number, reply, whole


def _described(tool: Tool, column: Column) -> Json:
    body: Json = {
        "id": column_url(tool, column),
        "label": column.label,
        "scoreMaximum": column.maximum,
        "resourceId": column.resource_id,
        "tag": column.tag,
    }
    if column.activity:
        body |= dict.fromkeys(["resourceLinkId", "ltiLinkId"], column.activity.lti_id)
    if column.review is not None:
        body["submissionReview"] = {
            name: column.review[name] for name in ["url", "custom"] if name in column.review
        }
    return body


def _save(request: HttpRequest, tool: Tool, column: Column, status: int) -> HttpResponse:
    body = json_body(request)
    maximum = number(body.get("scoreMaximum"))
    if not body.get("label") or maximum is None:
        raise refusal(request, 400, "No label or Score Maximum")
    if len(str(body["label"])) > 255:
        raise bad_gateway()
    if link_id := body.get("resourceLinkId"):
        column.activity = column.course.activities.filter(tool=tool, lti_id=link_id).first()
        if column.activity is None:
            raise refusal(request, 403, "Forbidden")
    for name, value in {"label": body["label"], "maximum": maximum, **column_fields(body)}.items():
        setattr(column, name, value)
    column.save()
    # Whatever was sent is echoed, even the dates that are not stored.
    return reply(body | {"id": column_url(tool, column)}, status, COLUMN_TYPE)


def _links(url: str, start: int, limit: int, total: int) -> str:
    starts = {"first": 0, "canonical": start}
    if start + limit < total:
        starts["next"] = start + limit
    starts["last"] = max(0, total - limit + 1)
    links = [f"<{url}&limit={limit}&from={at}>; rel=“{rel}”" for rel, at in starts.items()]
    # Moodle sends curly quotes as UTF-8, and escapes the address as if for HTML.
    return ", ".join(links).replace("&", "&amp;").encode().decode("latin-1")


def _listing(request: HttpRequest, tool: Tool, course: Course) -> HttpResponse:
    found = filtered_columns(request, course, tool)
    start, limit = whole(request, "from"), whole(request, "limit")
    page = found[start : start + limit] if limit else found
    response = reply([_described(tool, each) for each in page], media=COLUMNS_TYPE)
    if limit:
        names = ["tag", "resource_id", "resource_link_id"]
        filters = {name: request.GET[name] for name in names if name in request.GET}
        url = with_query(columns_url(tool, course), **filters)
        response["Link"] = _links(url, start, limit, len(found))
    return response


@service("lineitems")
def columns(request: HttpRequest, site: Site, course_id: int) -> HttpResponse:
    if request.method == "POST":
        tool, course = admit(request, site, course_id, COLUMN_TYPE, [EDIT_COLUMNS])
        return _save(request, tool, Column(course=course, tool=tool, made_by_service=True), 201)
    tool, course = admit(request, site, course_id, COLUMNS_TYPE, [EDIT_COLUMNS, READ_COLUMNS])
    return _listing(request, tool, course)


@service("lineitem")
def column(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    scopes = [EDIT_COLUMNS, READ_COLUMNS] if request.method == "GET" else [EDIT_COLUMNS]
    tool, course = admit(request, site, course_id, COLUMN_TYPE, scopes)
    found = find_column(request, tool, course, column_id)
    if request.method == "PUT":
        return _save(request, tool, found, 200)
    if request.method == "DELETE":
        found.delete()
        return reply("", 204, "text/html")
    if request.method != "GET":
        raise refusal(request, 405, "Method Not Allowed")
    return reply(_described(tool, found), media=COLUMN_TYPE)

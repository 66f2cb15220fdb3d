"""Canvas's line item service. A line item without a link is a new assignment."""

from datetime import UTC

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox import records
from foke_lti.sandbox.canvas.access import admit_to_grades, find_column, not_found, paged, refusal
from foke_lti.sandbox.canvas.names import EXTENSION, column_url, new_id
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Column, Course, Site, Tool
from foke_lti.sandbox.vocabulary import (
    COLUMN_TYPE,
    COLUMNS_TYPE,
    EDIT_COLUMNS,
    READ_COLUMNS,
    Json,
)
from foke_lti.sandbox.wire import json_body, moment, number, reply


def _described(site: Site, column: Column) -> Json:
    activity = column.activity
    optional = {
        "resourceId": column.resource_id,
        "tag": column.tag,
        "resourceLinkId": activity and activity.lti_id,
        "endDateTime": activity and activity.due_at and activity.due_at.isoformat(),
    }
    body = {"id": column_url(site, column), "label": column.label, "scoreMaximum": column.maximum}
    return body | {name: value for name, value in optional.items() if value}


def _label_and_maximum(body: Json) -> tuple[str, float]:
    maximum = number(body.get("scoreMaximum"))
    if not body.get("label") or maximum is None or maximum < 0:
        raise refusal(400, "label and scoreMaximum are required")
    return body["label"], maximum


@transaction.atomic
def _create(tool: Tool, course: Course, body: Json) -> Column:
    label, maximum = _label_and_maximum(body)
    fields = {"made_by_service": True, **records.column_fields(body)}
    activity = None
    if link_id := body.get("resourceLinkId"):
        activity = course.activities.filter(tool=tool, lti_id=link_id).first()
        if activity is None or not activity.columns.exists():
            raise not_found()
    elif url := (body.get(f"{EXTENSION}submission_type") or {}).get("external_tool_url"):
        due_at = moment(body.get("endDateTime"), UTC)
        link = records.create_activity(course, tool, new_id, title=label, url=url, due_at=due_at)
        return records.create_own_column(link, maximum, **fields)
    return course.columns.create(
        tool=tool, activity=activity, label=label, maximum=maximum, **fields
    )


def _update(column: Column, changes: Json, current: Json) -> None:
    body = current | changes
    if body.get("resourceLinkId") != current.get("resourceLinkId"):
        raise refusal(412, "The specified LTI link ID is not associated with the line item.")
    column.label, column.maximum = _label_and_maximum(body)
    column.tag, column.resource_id = body.get("tag") or "", body.get("resourceId") or ""
    column.save()
    if column.activity and column.is_own:
        column.activity.title = column.label
        column.activity.due_at = moment(body.get("endDateTime"), UTC)
        column.activity.save()


def _scopes(request: HttpRequest) -> list[str]:
    return [EDIT_COLUMNS, READ_COLUMNS] if request.method == "GET" else [EDIT_COLUMNS]


@service("lineitems")
def columns(request: HttpRequest, site: Site, course_id: int) -> HttpResponse:
    tool, course = admit_to_grades(request, site, course_id, _scopes(request))
    if request.method == "POST":
        return reply(_described(site, _create(tool, course, json_body(request))), 201, COLUMN_TYPE)
    page, links = paged(request, records.filtered_columns(request, course, tool), 10)
    response = reply([_described(site, each) for each in page], media=COLUMNS_TYPE)
    response["Link"] = links
    return response


@service("lineitem")
def column(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    tool, course = admit_to_grades(request, site, course_id, _scopes(request))
    found = find_column(tool, course, column_id)
    if request.method == "DELETE":
        if not found.made_by_service:
            raise refusal(401, "A line item that a teacher made cannot be deleted")
        (found.activity if found.activity and found.is_own else found).delete()
        return reply("", 204)
    if request.method == "PUT":
        _update(found, json_body(request), _described(site, found))
    elif request.method != "GET":
        raise not_found()
    return reply(_described(site, found), media=COLUMN_TYPE)

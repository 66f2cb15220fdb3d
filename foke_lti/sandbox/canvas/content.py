"""What Canvas makes of a Deep Linking response. Everything starts unpublished."""

from datetime import UTC

from foke_lti.sandbox.canvas.names import new_id
from foke_lti.sandbox.models import Activity, Course, Tool
from foke_lti.sandbox.records import column_fields, create_activity, create_own_column
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, moment, number


def _accept(course: Course, tool: Tool, item: Json) -> Activity:
    line_item = item.get("lineItem") or {}
    due = (item.get("submission") or {}).get("endDateTime") if line_item else None
    activity = create_activity(
        course,
        tool,
        new_id,
        title=line_item.get("label") or item.get("title") or tool.name,
        text=item.get("text") or "",
        url=item.get("url") or "",
        custom=item.get("custom") or {},
        due_at=moment(due, UTC),
        published=False,
    )
    if line_item:
        maximum = number(line_item.get("scoreMaximum"))
        if maximum is None:
            raise Problem("lineItem.scoreMaximum is a required field")
        create_own_column(activity, maximum, **column_fields(line_item))
    return activity


def accept_items(course: Course, tool: Tool, items: list[Json], placement: str) -> list[Activity]:
    links = [item for item in items if item.get("type") == "ltiResourceLink"]
    if placement == "assignment_selection":
        links = links[:1]
    return [_accept(course, tool, item) for item in links]

"""What Moodle makes of a Deep Linking response. It takes every type of item, and no dates."""

from foke_lti.sandbox.models import Activity, Course, Tool
from foke_lti.sandbox.moodle.names import new_id
from foke_lti.sandbox.records import column_fields, create_activity, create_own_column
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, number


def _maximum(line_item: Json, *, alone: bool) -> float:
    maximum = number(line_item.get("scoreMaximum", 100)) or 0.0
    if maximum.is_integer() and 1 <= maximum <= 100:
        return maximum
    # One item goes through the activity's form; several are saved unchecked.
    if alone:
        raise Problem("Invalid grade value. This must be an integer between 1 and 100")
    return 100


def accept_items(course: Course, tool: Tool, items: list[Json], placement: str) -> list[Activity]:
    added = []
    for item in items:
        if item.get("custom") in ({}, []):
            raise Problem("Exception - params_to_string(): Argument #1 must be of type object")
        activity = create_activity(
            course,
            tool,
            new_id,
            title=item.get("title") or tool.name,
            text=item.get("text") or item.get("html") or "",
            url=item.get("url") or "",
            custom=item.get("custom") or {},
        )
        if line_item := item.get("lineItem"):
            maximum = _maximum(line_item, alone=len(items) == 1)
            create_own_column(activity, maximum, **column_fields(line_item))
        added.append(activity)
    return added

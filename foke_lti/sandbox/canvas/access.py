"""The checks before every Canvas service, the shapes of its errors, and its paging."""

from collections.abc import Sequence
from typing import TypeVar
from urllib.parse import urlencode

from django.http import HttpRequest

from foke_lti.sandbox.addresses import origin
from foke_lti.sandbox.models import Column, Course, Site, Tool
from foke_lti.sandbox.tokens import calling_tool
from foke_lti.sandbox.wire import Refusal, whole

T = TypeVar("T")

ERROR_TYPES = {
    400: "bad_request",
    401: "unauthorized",
    412: "precondition_failed",
    422: "unprocessable_entity",
}
CURSOR = "bookmark:WzE"


def refusal(status: int, message: str) -> Refusal:
    return Refusal(status, {"errors": {"type": ERROR_TYPES[status], "message": message}})


def not_found() -> Refusal:
    return Refusal(404, {"errors": [{"message": "The specified resource does not exist."}]})


def admit(
    request: HttpRequest, site: Site, course_id: int, scopes: list[str]
) -> tuple[Tool, Course]:
    if not request.headers.get("User-Agent"):
        raise Refusal(403, "A User-Agent header is required.", "text/plain")
    tool = calling_tool(request, site, scopes)
    if tool is None:
        raise refusal(401, "Invalid access token")
    course = site.courses.filter(pk=course_id).first()
    if course is None:
        raise not_found()
    return tool, course


def admit_to_grades(
    request: HttpRequest, site: Site, course_id: int, scopes: list[str]
) -> tuple[Tool, Course]:
    tool, course = admit(request, site, course_id, scopes)
    if course.concluded:
        raise refusal(
            422,
            "This course has concluded. AGS requests will no longer be accepted for this course.",
        )
    return tool, course


def find_column(tool: Tool, course: Course, column_id: int) -> Column:
    column = course.columns.select_related("activity").filter(pk=column_id).first()
    if column is None:
        raise Refusal(404, "")
    if column.tool_id != tool.pk:
        raise refusal(412, "The specified LTI link ID is not associated with the line item.")
    return column


def paged(
    request: HttpRequest, found: Sequence[T], default: int, most: int = 50
) -> tuple[Sequence[T], str]:
    """One page and its Link header. The cursor is refused if its letter case has changed."""
    size = min(whole(request, "limit") or whole(request, "per_page") or default, most)
    cursor = request.GET.get("page", f"{CURSOR}0").removeprefix(CURSOR)
    if not cursor.isdecimal():
        raise refusal(400, "Invalid page; please restart iteration and follow `next` links")
    start = int(cursor)
    starts = {"current": start, "next": start + size, "first": 0}
    if start + size >= len(found):
        del starts["next"]
    url, query = origin() + request.path, dict(request.GET.lists())
    urls = {
        rel: f"{url}?{urlencode(query | {'page': [f'{CURSOR}{at}']}, doseq=True)}"
        for rel, at in starts.items()
    }
    return found[start : start + size], ",".join(f'<{urls[rel]}>; rel="{rel}"' for rel in urls)

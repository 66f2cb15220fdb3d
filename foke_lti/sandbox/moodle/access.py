"""The checks before every Moodle service, and the shapes of its errors."""

from django.http import HttpRequest

from foke_lti.sandbox.models import Column, Course, Site, Tool
from foke_lti.sandbox.records import columns_of
from foke_lti.sandbox.tokens import calling_tool
from foke_lti.sandbox.wire import Refusal


def _sent_type(request: HttpRequest) -> str:
    return (request.content_type or "") if request.body else ""


def refusal(request: HttpRequest, status: int, reason: str) -> Refusal:
    path = request.get_full_path()
    echo = {
        "method": request.method,
        "url": path[path.index("/mod/lti/") :],
        "accept": request.headers.get("Accept", ""),
        "contentType": _sent_type(request),
    }
    return Refusal(status, {"status": status, "reason": reason, "request": echo})


def bad_gateway() -> Refusal:
    """A database error makes Moodle send status 0, which the server in front turns into this."""
    return Refusal(502, "<html><body><h1>502 Bad Gateway</h1></body></html>", "text/html")


def _check_media(request: HttpRequest, media: str) -> None:
    accept = request.headers.get("Accept", "").replace("*/*", "")
    if request.method in ("POST", "PUT"):
        handled = _sent_type(request) == media
    else:
        handled = not accept or media in accept
    if not handled:
        path = request.path.partition("services.php")[2]
        raise refusal(request, 400, f"No handler found for {path} {accept} {_sent_type(request)}")


def admit(
    request: HttpRequest, site: Site, course_id: int, media: str, scopes: list[str]
) -> tuple[Tool, Course]:
    _check_media(request, media)
    tool = calling_tool(request, site, scopes)
    if tool is None:
        raise refusal(request, 401, "Unauthorized")
    course = site.courses.filter(pk=course_id).first()
    if course is None:
        raise refusal(request, 404, f"Not Found: Course {course_id} doesn't exist")
    return tool, course


def find_column(request: HttpRequest, tool: Tool, course: Course, column_id: int) -> Column:
    column = columns_of(course, tool).filter(pk=column_id).first()
    if column is None:
        raise refusal(request, 404, f"Not Found: Grade item {column_id} doesn't exist")
    return column

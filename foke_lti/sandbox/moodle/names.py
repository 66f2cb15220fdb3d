"""Moodle's ids and service addresses."""

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.models import Column, Course, Site, Tool


def issuer(site: Site) -> str:
    return endpoint_url(site, "jwks").removesuffix("/mod/lti/certs.php")


def new_id(kind: str, earlier: int) -> str:
    # A new site already has a guest, an admin and a front page.
    return str(earlier + {"person": 3, "course": 2, "link": 1}[kind])


def roster_url(tool: Tool, course: Course, **query: object) -> str:
    return endpoint_url(tool.site, "roster", course.pk, tool.pk, **query)


def columns_url(tool: Tool, course: Course) -> str:
    return endpoint_url(tool.site, "columns", course.pk, type_id=tool.pk)


def column_url(tool: Tool, column: Column, name: str = "column", **query: object) -> str:
    return endpoint_url(tool.site, name, column.course_id, column.pk, type_id=tool.pk, **query)

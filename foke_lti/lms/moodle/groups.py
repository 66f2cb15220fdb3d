"""Moodle's groups, which its roster leaves out."""

import html

from foke_lti.lms.moodle.client import Client
from foke_lti.lms.wire import Id, Text, Wire

ENROLLED = "core_enrol_get_enrolled_users"


class _Group(Wire):
    id: Id
    name: Text = ""


class _User(Wire):
    id: Id
    groups: list[_Group] = []


def groups_by_user(client: Client, course_id: str) -> dict[str, dict[str, str]] | None:
    """Each user's groups, as names by id. None if FOKE's service lacks the function."""
    if all(function.name != ENROLLED for function in client.site.functions):
        return None
    only = {"options[0][name]": "userfields", "options[0][value]": "id,groups"}
    users = client.call(ENROLLED, list[_User], courseid=course_id, **only)
    return {user.id: {g.id: html.unescape(g.name) for g in user.groups} for user in users}

"""Who someone is in a course, from the fields that launches and rosters share."""

import re
from collections.abc import Iterable

from foke_lti.lms.messages import Person, Role
from foke_lti.lms.wire import Text, Wire

_LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
# A course role is a whole URI, with or without a sub-role, or the bare name that Moodle sends.
_COURSE_ROLE = re.compile(rf"{re.escape(_LIS)}membership(?:#(\w+)|/(\w+)#\w+)|(\w+)")
_STAFF = {"Instructor", "TeachingAssistant", "ContentDeveloper", "Manager", "Administrator"}
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def role_from(roles: Iterable[str]) -> Role:
    """Only course roles count: Canvas also lists those held anywhere else in the school."""
    matches = filter(None, map(_COURSE_ROLE.fullmatch, roles))
    in_course = {match[1] or match[2] or match[3] for match in matches}
    if in_course & _STAFF:
        return "teacher"
    return "student" if "Learner" in in_course else "observer"


class Named(Wire):
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Text = ""

    def person(
        self, user_id: str, roles: list[str], custom: dict[str, str], active: bool = True
    ) -> Person:
        return Person(
            user_id=user_id,
            name=self.name or f"{self.given_name} {self.family_name}".strip(),
            email=self.email,
            role=role_from(roles),
            is_assistant=any(role.endswith("TeachingAssistant") for role in roles),
            is_test=_TEST_USER in roles,
            active=active,
            custom=custom,
        )

"""Canvas's ids, roles and service addresses."""

import secrets
import uuid

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.models import Column, Role, Site
from foke_lti.sandbox.vocabulary import LIS

# Every site claims this issuer and numbers its keys alike, as self-hosted installs do.
ISSUER = "https://canvas.instructure.com"
SHARD = 4417 * 10**13
EXTENSION = f"{ISSUER}/lti/"

ROLES: dict[str, list[str]] = {
    Role.TEACHER: [f"{LIS}membership#Instructor"],
    Role.ASSISTANT: [
        f"{LIS}membership#Instructor",
        f"{LIS}membership/Instructor#TeachingAssistant",
    ],
    Role.STUDENT: [f"{LIS}membership#Learner"],
    Role.OBSERVER: [f"{LIS}membership#Mentor"],
    Role.STUDENT_VIEW: [
        f"{LIS}membership#Learner",
        "http://purl.imsglobal.org/vocab/lti/system/person#TestUser",
    ],
}


def new_id(kind: str, earlier: int) -> str:
    return secrets.token_hex(20) if kind == "course" else str(uuid.uuid4())


def account_guid(site: Site) -> str:
    return f"{site.guid}:canvas-lms"


def column_url(site: Site, column: Column) -> str:
    return endpoint_url(site, "column", column.course_id, column.pk)

"""A course's members, from the Names and Role Provisioning Service."""

from django.utils.translation import gettext as _
from pydantic import Field

from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, LmsError
from foke_lti.lms.messages import Person
from foke_lti.lms.models import Context
from foke_lti.lms.people import Named
from foke_lti.lms.service import Service
from foke_lti.lms.transport import with_query
from foke_lti.lms.vocabulary import CLAIM, ROSTER_SCOPE
from foke_lti.lms.wire import Custom, Id, Wire

MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


class _Message(Wire):
    custom: Custom = Field({}, alias=f"{CLAIM}custom")


class _Member(Named):
    user_id: Id
    roles: list[str] = []
    status: str = "Active"
    message: list[_Message] = []


class _Page(Wire):
    members: list[_Member]


def fetch(context: Context) -> list[Person]:
    """Everyone on every page, or an LmsError: never a part, since the missing count as leavers."""
    if not context.roster_url:
        raise Denied(
            _(
                "The LMS has not offered FOKE this course's class list. Open a FOKE link in the "
                "course; if that does not help, ask the LMS's administrator to allow it."
            )
        )
    service = Service(context.registration, [ROSTER_SCOPE])
    query = dialect_of(context.registration).roster_query(context)
    try:
        pages = service.pages(with_query(context.roster_url, query), MEDIA_TYPE, _Page)
    except LmsError as error:
        if not query or error.status not in (400, 404, 422):
            raise
        pages = service.pages(context.roster_url, MEDIA_TYPE, _Page)
    members = {member.user_id: member for page in pages for member in page.members}
    return [
        member.person(
            member.user_id,
            member.roles,
            member.message[0].custom if member.message else {},
            active=member.status == "Active",
        )
        for member in members.values()
    ]

import hashlib

from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox.addresses import origin
from foke_lti.sandbox.canvas.access import admit, paged, refusal
from foke_lti.sandbox.canvas.launch import member_variables
from foke_lti.sandbox.canvas.names import ROLES
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.launch import context, personal_claims, substitute
from foke_lti.sandbox.models import Enrolment, Site, Tool
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import LTI, READ_ROSTER, RESOURCE_LINK, ROSTER_TYPE, Json
from foke_lti.sandbox.wire import reply


def _member(tool: Tool, enrolment: Enrolment, link_id: str | None) -> Json:
    person = enrolment.person
    member = {
        "status": "Active",
        "user_id": person.lti_id,
        "lti11_legacy_user_id": hashlib.sha256(person.lti_id.encode()).hexdigest()[:40],
        **personal_claims(tool, person),
        "roles": ROLES[enrolment.role],
    }
    if link_id:
        custom = substitute(tool.custom, member_variables(enrolment))
        member["message"] = [
            {f"{LTI}message_type": RESOURCE_LINK, "locale": person.locale, f"{LTI}custom": custom}
        ]
    return member


@service("roster")
def roster(request: HttpRequest, site: Site, course_id: int) -> HttpResponse:
    tool, course = admit(request, site, course_id, [READ_ROSTER])
    found = members(course)
    link_id = request.GET.get("rlid")
    if link_id and link_id != course.lti_id:
        activity = course.activities.filter(tool=tool, lti_id=link_id).first()
        if activity is None:
            raise refusal(400, "Invalid 'rlid' parameter")
        if activity.columns.exists():
            found = [each for each in found if each.is_graded]
    if role := request.GET.get("role"):
        found = [each for each in found if role in ROLES[each.role]]
    page, links = paged(request, found, 50)
    body = {
        "id": origin() + request.get_full_path(),
        "context": context(course),
        "members": [_member(tool, each, link_id) for each in page],
    }
    response = reply(body, media=ROSTER_TYPE)
    response["Link"] = links
    return response

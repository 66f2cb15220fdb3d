from django.http import HttpRequest, HttpResponse

from foke_lti.sandbox.faults import service
from foke_lti.sandbox.launch import context, personal_claims
from foke_lti.sandbox.models import Enrolment, Role, Site, Tool
from foke_lti.sandbox.moodle.access import admit, refusal
from foke_lti.sandbox.moodle.names import roster_url
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import LTI, READ_ROSTER, RESOURCE_LINK, ROSTER_TYPE, Json
from foke_lti.sandbox.wire import reply, whole


def _role(enrolment: Enrolment) -> str:
    # A non-editing teacher is an Instructor at launch, but a Learner here.
    return "Instructor" if enrolment.role == Role.TEACHER else "Learner"


def _member(tool: Tool, enrolment: Enrolment, link_id: str | None) -> Json:
    person = enrolment.person
    return {
        "status": "Active",
        "roles": [_role(enrolment)],
        "user_id": person.lti_id,
        "lis_person_sourcedid": "",
        **personal_claims(tool, person),
        **({"ext_user_username": person.username} if tool.sees_names else {}),
        **({"message": [{f"{LTI}message_type": RESOURCE_LINK}]} if link_id else {}),
    }


@service("roster")
def roster(request: HttpRequest, site: Site, course_id: int, tool_id: int) -> HttpResponse:
    tool, course = admit(request, site, course_id, ROSTER_TYPE, [READ_ROSTER])
    link_id = request.GET.get("rlid")
    if link_id and not course.activities.filter(lti_id=link_id).exists():
        raise refusal(request, 404, f"Not Found: LTI link {link_id} doesn't exist")
    found = members(course)
    role = request.GET.get("role", "").rpartition("#")[2]
    if role in ("Instructor", "Learner"):
        found = [each for each in found if _role(each) == role]
    start, limit = whole(request, "from"), whole(request, "limit")
    end = start + limit if limit else len(found)
    body = {
        "id": roster_url(tool, course),
        "context": context(course),
        "members": [_member(tool, each, link_id) for each in found[start:end]],
    }
    response = reply(body, media=ROSTER_TYPE)
    if end < len(found):
        # The next page's address drops the role filter.
        query: Json = {"limit": limit, "from": end} | ({"rlid": link_id} if link_id else {})
        response["Link"] = f'<{roster_url(tool, course, **query)}>; rel="next"'
    return response

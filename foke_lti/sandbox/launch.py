"""A launch, and the claims that both LMSs send alike."""

from dataclasses import dataclass, field

from django.core import signing

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.models import Activity, Course, Enrolment, Person, Site, Tool
from foke_lti.sandbox.vocabulary import AGS_CLAIM, AGS_SCOPES, LTI, RESOURCE_LINK, Json

RETURN_SALT = "sandbox deep linking"


@dataclass(frozen=True)
class Launch:
    enrolment: Enrolment
    tool: Tool
    url: str
    message_type: str = RESOURCE_LINK
    custom: Json = field(default_factory=dict)
    activity: Activity | None = None
    placement: str | None = None
    for_person: Person | None = None

    @property
    def course(self) -> Course:
        return self.enrolment.course

    @property
    def site(self) -> Site:
        return self.tool.site

    @property
    def deployment_id(self) -> str:
        return self.course.deployment_id or self.tool.deployment_id


def of_activity(enrolment: Enrolment, activity: Activity) -> Launch:
    url = activity.url or activity.tool.target_url
    return Launch(enrolment, activity.tool, url, custom=activity.custom, activity=activity)


def of_placement(enrolment: Enrolment, tool: Tool, placement: str, message_type: str) -> Launch:
    place = tool.placements[placement]
    return Launch(enrolment, tool, place["url"], message_type, place["custom"], placement=placement)


def personal_claims(tool: Tool, person: Person) -> Json:
    """The name and email address, as far as the tool may see them."""
    given, _, family = person.name.partition(" ")
    names = {"name": person.name, "given_name": given, "family_name": family}
    return (names if tool.sees_names else {}) | ({"email": person.email} if tool.sees_email else {})


def context(course: Course) -> Json:
    return {"id": course.lti_id, "label": course.label, "title": course.title}


def common_claims(launch: Launch) -> Json:
    return {
        "aud": launch.tool.client_id,
        "sub": launch.enrolment.person.lti_id,
        f"{LTI}message_type": launch.message_type,
        f"{LTI}version": "1.3.0",
        f"{LTI}deployment_id": launch.deployment_id,
        f"{LTI}target_link_uri": launch.url,
        **personal_claims(launch.tool, launch.enrolment.person),
    }


def grade_service_claim(tool: Tool, columns_url: str, column_url: str | None) -> Json:
    scopes = [scope for scope in AGS_SCOPES if scope in tool.scopes]
    own = {"lineitem": column_url} if column_url else {}
    return {AGS_CLAIM: {"scope": scopes, "lineitems": columns_url, **own}} if scopes else {}


def common_variables(tool: Tool, enrolment: Enrolment) -> Json:
    shared = personal_claims(tool, enrolment.person)
    return {
        "$Context.id": enrolment.course.lti_id,
        "$Context.title": enrolment.course.title,
        "$Context.id.history": ",".join(enrolment.course.history),
        "$Person.name.full": shared.get("name"),
        "$Person.name.given": shared.get("given_name"),
        "$Person.name.family": shared.get("family_name"),
        "$Person.email.primary": shared.get("email"),
    }


def substitute(custom: Json, variables: Json) -> Json:
    """A variable that the LMS does not know arrives as its own name."""
    return {name: variables.get(str(value), str(value)) for name, value in custom.items()}


def content_return_url(launch: Launch) -> str:
    state = [launch.enrolment.pk, launch.tool.pk, launch.placement]
    data = signing.dumps(state, salt=RETURN_SALT)
    return endpoint_url(launch.site, "content", course=launch.course.pk, data=data)

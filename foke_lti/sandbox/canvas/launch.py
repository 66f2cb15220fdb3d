import json
from dataclasses import replace
from urllib.parse import urlsplit

from foke_lti.sandbox import launch as common
from foke_lti.sandbox.addresses import endpoint_url, origin, page_url
from foke_lti.sandbox.canvas.names import ROLES, SHARD, account_guid, column_url
from foke_lti.sandbox.canvas.registration import NAVIGATION, PICKERS
from foke_lti.sandbox.launch import Launch
from foke_lti.sandbox.models import Enrolment, Grade, Role, Tool
from foke_lti.sandbox.vocabulary import (
    DEEP_LINKING,
    LIS,
    LTI,
    NRPS_CLAIM,
    PICK_CONTENT,
    READ_ROSTER,
    RESOURCE_LINK,
    Json,
)
from foke_lti.sandbox.wire import Problem


def open_tool(enrolment: Enrolment, tool: Tool) -> Launch:
    if NAVIGATION not in tool.placements:
        raise Problem(f"{tool.name} did not register for the course navigation.")
    return common.of_placement(enrolment, tool, NAVIGATION, RESOURCE_LINK)


def pick_content(enrolment: Enrolment, tool: Tool, placement: str) -> Launch:
    for name in [placement] if placement else PICKERS:
        if name in tool.placements:
            return common.of_placement(enrolment, tool, name, PICK_CONTENT)
    raise Problem(f"{tool.name} did not register for Deep Linking here.")


def review(enrolment: Enrolment, grade: Grade) -> Launch | None:
    """A `basic_lti_launch` submission: nothing but its address says whose work it is."""
    if not grade.submission_url:
        return None
    launch = Launch(enrolment, grade.column.tool, grade.submission_url)
    return replace(launch, activity=grade.column.activity)


def login_fields(launch: Launch) -> Json:
    return {
        "deployment_id": launch.deployment_id,
        "canvas_environment": "prod",
        "canvas_region": "not_configured",
    }


def member_variables(enrolment: Enrolment) -> Json:
    """The variables that a roster fills too."""
    sections = enrolment.groups or {"1": enrolment.course.title}
    ids = sorted(sections, key=int)
    return {
        "$Canvas.course.sectionIds": ",".join(ids),
        "$com.instructure.User.sectionNames": json.dumps([sections[id] for id in ids]),
        "$Canvas.user.id": str(enrolment.person_id),
        "$Canvas.user.globalId": str(SHARD + enrolment.person_id),
        "$Canvas.course.id": str(enrolment.course_id),
    }


def _variables(launch: Launch) -> Json:
    course, activity = launch.course, launch.activity
    state = "completed" if course.concluded else "available" if course.published else "claimed"
    is_test = launch.enrolment.role == Role.STUDENT_VIEW
    variables = {
        **common.common_variables(launch.tool, launch.enrolment),
        **member_variables(launch.enrolment),
        "$Canvas.api.domain": urlsplit(origin()).netloc,
        "$Canvas.course.workflowState": state,
        "$com.instructure.User.student_view": str(is_test).lower(),
    }
    if activity and activity.columns.exists():
        due_at = activity.due_at.isoformat() if activity.due_at else None
        variables |= {
            "$Canvas.assignment.id": str(activity.pk),
            "$Canvas.assignment.dueAt.iso8601": due_at,
            "$ResourceLink.submission.endDateTime": due_at,
        }
    return variables


def _roles(enrolment: Enrolment) -> list[str]:
    """Course roles, mixed with those that the person holds anywhere in the school."""
    anywhere = {
        f"{LIS}institution/person#{'Instructor' if each.is_staff else 'Student'}"
        for each in enrolment.person.enrolments.all()
        if each.is_staff or each.is_graded
    }
    return sorted({*anywhere, *ROLES[enrolment.role], f"{LIS}system/person#User"})


def _message_claims(launch: Launch) -> Json:
    if launch.message_type == PICK_CONTENT:
        settings = {
            "deep_link_return_url": common.content_return_url(launch),
            "accept_types": ["ltiResourceLink"],
            "accept_presentation_document_targets": ["iframe", "window"],
            "accept_media_types": "application/vnd.ims.lti.v1.ltilink",
            "accept_multiple": launch.placement != "assignment_selection",
            "auto_create": launch.placement != "assignment_selection",
        }
        return {f"{DEEP_LINKING}deep_linking_settings": settings}
    link = launch.activity or launch.course
    return {f"{LTI}resource_link": {"id": link.lti_id, "title": link.title, "description": None}}


def claims(launch: Launch) -> Json:
    site, tool, course = launch.site, launch.tool, launch.course
    own = launch.activity.columns.first() if launch.activity else None
    result = common.common_claims(launch) | {
        "azp": tool.client_id,
        "locale": launch.enrolment.person.locale,
        f"{LTI}context": common.context(course) | {"type": [f"{LIS}course#CourseOffering"]},
        f"{LTI}tool_platform": {
            "guid": account_guid(site),
            "name": site.name,
            "version": "cloud",
            "product_family_code": "canvas",
        },
        f"{LTI}launch_presentation": {
            "document_target": "iframe",
            "return_url": page_url("course", launch.enrolment.pk),
            "locale": launch.enrolment.person.locale,
        },
        f"{LTI}roles": _roles(launch.enrolment),
        f"{LTI}custom": common.substitute(tool.custom | launch.custom, _variables(launch)),
        "https://www.instructure.com/placement": launch.placement,
        **_message_claims(launch),
        **common.grade_service_claim(
            tool, endpoint_url(site, "columns", course.pk), column_url(site, own) if own else None
        ),
    }
    if READ_ROSTER in tool.scopes:
        result[NRPS_CLAIM] = {
            "context_memberships_url": endpoint_url(site, "roster", course.pk),
            "service_versions": ["2.0"],
        }
    return result
